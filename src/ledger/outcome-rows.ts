// Operations and plans at a glance: projections of their records, kept up as each is sealed.
import { asText } from '../event/json.ts';
import type { Body } from '../event/record.ts';
import { LOCAL_LOG } from './migrations.ts';
import type { Sqlite } from './sqlite.ts';

interface Followed {
  id: string;
  /** Its first record. */
  log: number;
  seq: number;
  /** Null until a session is known to have opened it. */
  session: string | null;
  opened: number;
  updated: number;
}

export type OperationRow = Followed & {
  contract: string;
  /** `open`, `cancelled`, or the last verdict. */
  status: string;
  /** The record of that verdict. */
  receipt: number | null;
  /** When the deadline passes. Null until the first look after the action. */
  due: number | null;
};

export type PlanRow = Followed & { status: 'proposed' | 'active' | 'ended'; decider: string | null };

/** What an operation expects, or a plan allows, as JSON. It lies outside the tree, and an operation's goes when it closes. */
export interface TermsRow {
  id: string;
  project: string;
  terms: string | null;
}

/** Any other status can still change. */
export const CLOSED: readonly string[] = ['verified', 'cancelled'];

function started(id: string, log: number, { seq, session, time }: Body): Followed {
  return { id, log, seq, session: session ?? null, opened: Date.parse(time), updated: Date.parse(time) };
}

const touched = <Row extends Followed>(row: Row, { session, time }: Body): Row => ({
  ...row,
  session: row.session ?? session ?? null,
  updated: Date.parse(time),
});

export function operationAfter(earlier: OperationRow | undefined, log: number, body: Body): OperationRow | undefined {
  const open = { status: 'open', receipt: null, due: null };
  if (!earlier) {
    const begun = body.type === 'operation.begun';
    return begun
      ? { ...started(String(body.operation), log, body), contract: String(body.contract), ...open }
      : undefined;
  }
  const row = touched(earlier, body);
  if (CLOSED.includes(row.status)) return row;
  if (body.type === 'operation.cancelled') return { ...row, status: 'cancelled' };
  if (body.type === 'operation.acted' || body.type === 'operation.amended') return { ...row, ...open };
  if (body.type !== 'operation.judged') return row;
  return { ...row, status: String(body.verdict), receipt: body.seq, due: Date.parse(asText(body.due) ?? '') || null };
}

export function planAfter(earlier: PlanRow | undefined, log: number, body: Body): PlanRow | undefined {
  if (!earlier) {
    const proposed = body.type === 'plan.proposed';
    return proposed ? { ...started(String(body.plan), log, body), status: 'proposed', decider: null } : undefined;
  }
  if (body.type === 'plan.ended') return { ...touched(earlier, body), status: 'ended' };
  if (earlier.status !== 'proposed') return earlier;
  const row = touched(earlier, body);
  return body.type === 'plan.confirmed' ? { ...row, status: 'active', decider: body.actor } : row;
}

type Row = OperationRow | PlanRow | TermsRow;

export function putRow(db: Sqlite, table: 'operations' | 'plans' | 'terms', row: Row | undefined): void {
  if (!row) return;
  const names = Object.keys(row);
  db.run(`INSERT OR REPLACE INTO ${table} (${names}) VALUES (${names.map(() => '?')})`, ...Object.values(row));
}

export function followOutcomes(db: Sqlite, body: Body): void {
  const [operation, plan] = [asText(body.operation), asText(body.plan)];
  if (operation) {
    const row = operationAfter(db.get('SELECT * FROM operations WHERE id = ?', operation), LOCAL_LOG, body);
    putRow(db, 'operations', row);
    if (row && CLOSED.includes(row.status)) db.run('UPDATE terms SET terms = NULL WHERE id = ?', operation);
  }
  if (plan) putRow(db, 'plans', planAfter(db.get('SELECT * FROM plans WHERE id = ?', plan), LOCAL_LOG, body));
}

/** So that a plan holds in a ledger that stands in for this one. */
export function copyActivePlans(from: Sqlite, to: Sqlite): void {
  for (const plan of from.all<PlanRow>("SELECT * FROM plans WHERE status = 'active'")) {
    putRow(to, 'plans', plan);
    putRow(to, 'terms', from.get('SELECT * FROM terms WHERE id = ?', plan.id));
  }
}
