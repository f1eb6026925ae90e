import type { Body } from '../../event/record.ts';
import type { Arriving } from '../logs/append.ts';
import type { Tx } from '../store/store.ts';
import type { KeyRow } from '../store/tables.ts';

/** A hold is asked about before its call is sealed. This stands for the record until that arrives. */
export const NOT_ARRIVED = -1;

/** The device chose the id, so where another log has it already, the log's number is added. */
async function openFlag({ db }: Tx, { member }: KeyRow, log: number, body: Body): Promise<void> {
  const { review, request, session = '', guard, time } = body as Body & { request?: number; guard?: string };
  const row = { log, seq: request ?? body.seq, session, request: '', opened: Date.parse(time), member };
  const terms = { response: 'flag', status: 'open', guard, guards: JSON.stringify(guard?.split(', ') ?? []) } as const;
  for (const id of [`${review}`, `${review}-${log}`]) {
    const inserting = db
      .insertInto('reviews')
      .values({ id, ...row, ...terms })
      .onConflict((conflict) => conflict.doNothing());
    if (await inserting.returning('id').executeTakeFirst()) return;
  }
}

/** Flags become reviews on the server, and holds find their records. No record can answer a review. */
export async function followReviews(tx: Tx, key: KeyRow, log: number, records: Arriving[]): Promise<void> {
  for (const { body } of records) {
    if (body?.review === undefined) continue;
    if (body.type === 'review.opened' && body.response === 'flag') await openFlag(tx, key, log, body);
    if (body.type !== 'tool.requested' || body.decision === 'flag') continue;
    const waiting = tx.db.updateTable('reviews').where('id', '=', body.review).where('log', '=', log);
    await waiting.where('seq', '=', NOT_ARRIVED).set({ seq: body.seq }).execute();
  }
}
