import { reviewOf } from '../../ledger/query-reviews.ts';
import type { Queries, ReviewRow } from '../../ledger/tables.ts';
import type { Review, ReviewPage } from '../schemas/reviews.ts';
import { apiRecord, FACTS } from './stored-record.ts';

export interface ReviewSearch {
  id?: string;
  status?: 'open' | 'decided';
  response?: ReviewRow['response'];
  offset?: number;
  limit: number;
}

/** The newest first. */
export async function searchReviews(db: Queries, logs: readonly number[], search: ReviewSearch): Promise<Review[]> {
  if (logs.length === 0) return [];
  const { id, status, response, offset = 0, limit } = search;
  let page = db.selectFrom('reviews').selectAll().where('log', 'in', logs);
  if (id !== undefined) page = page.where('id', '=', id);
  if (status !== undefined) page = page.where('status', status === 'open' ? '=' : '<>', 'open');
  if (response !== undefined) page = page.where('response', '=', response);
  const rows = await db
    .selectFrom(page.orderBy('opened', 'desc').limit(limit).offset(offset).as('v'))
    .leftJoin('records as r', (join) => join.onRef('r.log', '=', 'v.log').onRef('r.seq', '=', 'v.seq'))
    .selectAll('v')
    .select(['r.body', FACTS.as('facts')])
    .orderBy('v.opened', 'desc')
    .execute();
  return rows.map((row) => ({
    ...reviewOf(row),
    record: apiRecord({
      ...row,
      body: row.body ?? row.asked ?? null,
      facts: row.shown ?? row.facts,
      time: row.opened,
      type: 'tool.requested',
    }),
  }));
}

export async function countOpenReviews(db: Queries, logs: readonly number[]): Promise<ReviewPage['open']> {
  const open = { hold: 0, flag: 0 };
  if (logs.length === 0) return open;
  const query = db.selectFrom('reviews').where('log', 'in', logs).where('status', '=', 'open').groupBy('response');
  for (const row of await query.select(['response', db.fn.countAll().as('count')]).execute()) {
    open[row.response] = Number(row.count);
  }
  return open;
}
