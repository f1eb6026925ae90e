import { GatelogError } from '../../event/error.ts';
import { asObject, asText, type JsonObject } from '../../event/json.ts';
import { clip } from '../../event/words.ts';
import { CLOSED } from '../../ledger/outcome-rows.ts';
import { shownRecord } from '../../ledger/query-records.ts';
import { isoTime, type OutcomeReading } from '../store.ts';
import type { Verdict } from '../verdict.ts';
import { type Expectation, missingOf } from './expectation.ts';

/** `open` has no verdict since it began, or since the agent last acted on it. */
export type OperationStatus = 'open' | Verdict | 'cancelled';

/** An operation as every surface shows it. */
export type Operation = {
  id: string;
  contract: string;
  status: OperationStatus;
  parameters?: JsonObject;
  /** The parameters that its trigger did not give. */
  missing?: string[];
  finding?: string;
  basis?: string;
  /** The sequence number of the record that seals its verdict. */
  receipt?: number;
  log: number;
  session?: string;
  project?: string;
  opened: string;
  updated: string;
  due?: string;
};

export interface OperationFilter {
  id?: string;
  session?: string;
  project?: string;
  /** Neither verified nor cancelled. */
  unclosed?: boolean;
  /** On the time of its last record, in milliseconds since the epoch. */
  since?: number;
  /** The newest so many. */
  limit?: number;
}

/** `expectation` is there until the operation closes. It is for the verifier, and no surface shows it. */
export type Found = { operation: Operation; expectation?: Expectation };

async function findOperations({ queries, logs }: OutcomeReading, filter: OperationFilter): Promise<Found[]> {
  let query = queries
    .selectFrom('operations as o')
    .leftJoin('terms as t', 't.id', 'o.id')
    .leftJoin('records as r', (join) => join.onRef('r.log', '=', 'o.log').onRef('r.seq', '=', 'o.receipt'))
    .leftJoin('details as d', (join) => join.onRef('d.log', '=', 'o.log').onRef('d.seq', '=', 'o.receipt'))
    .selectAll('o')
    .select(['t.project', 't.terms', 'r.body', 'd.facts'])
    .where('o.log', 'in', logs);
  if (filter.id !== undefined) query = query.where('o.id', '=', filter.id);
  if (filter.session !== undefined) query = query.where('o.session', '=', filter.session);
  if (filter.project !== undefined) query = query.where('t.project', '=', filter.project);
  if (filter.unclosed) query = query.where('o.status', 'not in', CLOSED);
  if (filter.since !== undefined) query = query.where('o.updated', '>=', filter.since);
  if (filter.limit !== undefined) query = query.limit(filter.limit);
  const rows = await query.orderBy('o.opened', 'desc').orderBy('o.seq', 'desc').execute();
  return rows.reverse().map((row) => {
    const expectation: Expectation | undefined = row.terms === null ? undefined : JSON.parse(row.terms);
    const { basis, details = {} } = shownRecord(row);
    const missing = expectation ? missingOf(expectation) : [];
    const operation = {
      id: row.id,
      contract: row.contract,
      status: row.status as OperationStatus,
      parameters:
        expectation?.parameters ?? (details.parameters === undefined ? undefined : asObject(details.parameters)),
      missing: missing.length ? missing : undefined,
      finding: asText(details.finding),
      basis: asText(basis),
      receipt: row.receipt ?? undefined,
      log: row.log,
      session: row.session ?? undefined,
      project: row.project ?? undefined,
      opened: isoTime(row.opened),
      updated: isoTime(row.updated),
      due: row.due === null ? undefined : isoTime(row.due),
    };
    return { operation, expectation };
  });
}

export async function findOperation(store: OutcomeReading, id: string): Promise<Found> {
  const [found] = await findOperations(store, { id });
  if (found) return found;
  throw new GatelogError(
    'not-found',
    `There is no operation "${clip(id, 40)}".`,
    'See them with `gatelog outcome list`.',
  );
}

/** Oldest first. */
export const listOperations = async (store: OutcomeReading, filter: OperationFilter = {}): Promise<Operation[]> =>
  (await findOperations(store, filter)).map(({ operation }) => operation);
