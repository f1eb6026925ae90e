// The last word on each claim and operation. It comes from sealed records alone, so a log that verifies vouches for it.
import { asText } from '../event/json.ts';
import { type OperationRow, operationAfter } from '../ledger/outcome-rows.ts';
import { type RecordFilter, recordPages } from '../ledger/query-records.ts';
import type { Queries } from '../ledger/tables.ts';

export type GateFilter = Pick<RecordFilter, 'log' | 'session' | 'since'>;

export type Outcome = {
  kind: 'claim' | 'operation';
  /** What was claimed, or the contract. */
  name: string;
  operation?: string;
  /** A verdict, or `open`, `cancelled` or `retracted`. */
  status: string;
  session?: string;
  /** The record of the last word. */
  seq: number;
  commit?: string;
  /** Whether it keeps the gate shut. */
  fails: boolean;
};

/** An operation that could not be read back is still open. A claim has no later chance, and an outage is not held against it. */
const PASSING = { claim: ['verified', 'retracted', 'unverifiable'], operation: ['verified', 'cancelled'] };

const judged = (outcome: Omit<Outcome, 'fails'>): Outcome => ({
  ...outcome,
  fails: !PASSING[outcome.kind].includes(outcome.status),
});

async function claimsOf(queries: Queries, filter: GateFilter): Promise<Outcome[]> {
  const last = new Map<string, Outcome & { reply?: unknown }>();
  for (const type of ['claim.judged', 'claim.retracted']) {
    for await (const page of recordPages(queries, { ...filter, type })) {
      for (const { claim, verdict = 'retracted', session, seq, commit, reply } of page) {
        const key = `${session}\n${claim}`;
        const earlier = last.get(key);
        // Of two claims of one kind in one reply, the false one counts.
        if (earlier && (earlier.seq > seq || (earlier.fails && reply !== undefined && earlier.reply === reply)))
          continue;
        last.set(key, {
          ...judged({
            kind: 'claim',
            name: String(claim),
            status: String(verdict),
            session,
            seq,
            commit: asText(commit),
          }),
          reply,
        });
      }
    }
  }
  return [...last.values()].map(({ reply: _, ...outcome }) => outcome);
}

/** An operation's first record may belong to no session, so all are read and then narrowed. */
async function operationsOf(queries: Queries, { log, session, since = 0 }: GateFilter): Promise<Outcome[]> {
  const rows = new Map<string, OperationRow>();
  for await (const page of recordPages(queries, { log, type: 'operation' })) {
    for (const body of page) {
      const row = operationAfter(rows.get(String(body.operation)), log, body);
      if (row) rows.set(row.id, row);
    }
  }
  return [...rows.values()]
    .filter((row) => row.updated >= since && (session === undefined || row.session === session))
    .map((row) =>
      judged({
        kind: 'operation',
        name: row.contract,
        operation: row.id,
        status: row.status,
        session: row.session ?? undefined,
        seq: row.receipt ?? row.seq,
      }),
    );
}

/** In the order of their last words. */
export async function outcomesOf(queries: Queries, filter: GateFilter): Promise<Outcome[]> {
  return [...(await claimsOf(queries, filter)), ...(await operationsOf(queries, filter))].sort((a, b) => a.seq - b.seq);
}
