// The tables that follow from a log's records, kept up a batch at a time by the laptop's own rules.

import { asText } from '../../event/json.ts';
import type { Body } from '../../event/record.ts';
import { operationAfter, planAfter } from '../../ledger/outcome-rows.ts';
import { type SessionSummary, summarise } from '../../ledger/session-summary.ts';
import type { Tx } from '../store/store.ts';
import type { LogRow } from '../store/tables.ts';
import { followActs } from '../witnesses/follow-acts.ts';
import { followTallies } from './tallies.ts';

const namedIn = (bodies: Body[], field: string): string[] => [
  ...new Set(bodies.flatMap((body) => asText(body[field]) ?? [])),
];

async function followSessions({ db, insertAll }: Tx, log: number, bodies: Body[]): Promise<void> {
  const names = namedIn(bodies, 'session');
  if (names.length === 0) return;
  const known = db.selectFrom('sessions').selectAll().where('log', '=', log).where('session', 'in', names);
  const summaries = new Map<string, SessionSummary>();
  for (const { session, summary } of await known.execute()) summaries.set(session, JSON.parse(summary));
  for (const body of bodies) {
    const { session } = body;
    if (session !== undefined) summaries.set(session, summarise(summaries.get(session), { ...body, session }));
  }
  const rows = Array.from(summaries, ([session, summary]) => ({
    log,
    session,
    updated: Date.parse(summary.updated),
    summary: JSON.stringify(summary),
  }));
  await insertAll(
    'sessions',
    rows,
    'ON CONFLICT (session, log) DO UPDATE SET updated = excluded.updated, summary = excluded.summary',
  );
}

const OUTCOMES = [
  { table: 'operations', field: 'operation', after: operationAfter },
  { table: 'plans', field: 'plan', after: planAfter },
] as const;

/** Devices choose these ids, so a log changes only the rows that it opened itself. */
async function followOutcomes({ db, insertAll }: Tx, log: number, bodies: Body[]): Promise<void> {
  for (const { table, field, after } of OUTCOMES) {
    const ids = namedIn(bodies, field);
    if (ids.length === 0) continue;
    type Row = NonNullable<ReturnType<typeof after>>;
    const step = after as (earlier: Row | undefined, log: number, body: Body) => Row | undefined;
    const own = db.deleteFrom(table).where('log', '=', log).where('id', 'in', ids).returningAll();
    const rows = new Map(((await own.execute()) as Row[]).map((row) => [row.id, row]));
    for (const body of bodies) {
      const id = asText(body[field]);
      const row = id === undefined ? undefined : step(rows.get(id), log, body);
      if (row) rows.set(row.id, row);
    }
    await insertAll(table, [...rows.values()], 'ON CONFLICT DO NOTHING');
  }
}

/** The bodies are `indexable`. */
export async function project(tx: Tx, log: LogRow, bodies: Body[]): Promise<void> {
  await followTallies(tx, log, bodies);
  for (const follow of [followSessions, followOutcomes, followActs]) await follow(tx, log.id, bodies);
}
