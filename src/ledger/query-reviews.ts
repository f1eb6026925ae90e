import { type ShownRecord, shownRecord } from './query-records.ts';
import type { Queries, ReviewRow, ReviewStatus } from './tables.ts';

export type ShownReview = Pick<ReviewRow, 'id' | 'log' | 'session' | 'response' | 'status'> & {
  guard?: string;
  opened: string;
  decided?: string;
  decider?: string;
  note?: string;
  /** The call that opened it. */
  record: ShownRecord;
};

export const reviewOf = (row: ReviewRow): Omit<ShownReview, 'record'> => ({
  id: row.id,
  log: row.log,
  session: row.session,
  response: row.response,
  status: row.status,
  guard: row.guard ?? undefined,
  opened: new Date(row.opened).toISOString(),
  decided: row.decided === null ? undefined : new Date(row.decided).toISOString(),
  decider: row.decider ?? undefined,
  note: row.note ?? undefined,
});

/** Oldest first. */
export async function findReviews(
  db: Queries,
  filter: { logs: readonly number[]; id?: string; status?: ReviewStatus },
): Promise<ShownReview[]> {
  let query = db
    .selectFrom('reviews as v')
    .innerJoin('records as r', (join) => join.onRef('r.log', '=', 'v.log').onRef('r.seq', '=', 'v.seq'))
    .leftJoin('details as d', (join) => join.onRef('d.log', '=', 'v.log').onRef('d.seq', '=', 'v.seq'))
    .selectAll('v')
    .select(['r.body', 'd.facts'])
    .where('v.log', 'in', filter.logs);
  if (filter.id !== undefined) query = query.where('v.id', '=', filter.id);
  if (filter.status !== undefined) query = query.where('v.status', '=', filter.status);
  return (await query.orderBy('v.opened').execute()).map((row) => ({ ...reviewOf(row), record: shownRecord(row) }));
}
