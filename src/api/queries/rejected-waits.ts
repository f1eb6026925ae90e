import { sql } from 'kysely';
import { asNumber } from '../../event/json.ts';
import { type Body, parseBody } from '../../event/record.ts';
import type { Queries } from '../../ledger/tables.ts';
import { HOUR_MS } from '../../ledger/tally.ts';

/** A hook that learns of the answer as its time runs out seals the call a little later. */
const SEALING_MS = 5000;

/**
 * A call that is rejected while its hook waits is sealed as held a second time. These are the second records, in a span
 * of time. Reviews lead to them, so only as many records are read as a person has rejected.
 */
export async function rejectedWaits(
  db: Queries,
  logs: readonly number[],
  since: number,
  until: number,
): Promise<Body[]> {
  const again = sql<string | null>`(
    select r.body from records as r
    where r.session = v.session and r.log = v.log and r.seq > v.seq and r.decision || '' = 'hold'
      and r.body like '%"review":"' || v.id || '"%' and r.body not like '%"waitMs":%'
    order by r.seq limit 1)`;
  const rows = await db
    .selectFrom('reviews as v')
    .innerJoin('records as h', (join) => join.onRef('h.log', '=', 'v.log').onRef('h.seq', '=', 'v.seq'))
    .select(['h.body as held', again.as('again')])
    .where('v.status', '=', 'rejected')
    .where('v.opened', '>=', since - HOUR_MS)
    .where('v.opened', '<', until)
    .where(sql`v.log + 0`, 'in', logs)
    .where('h.body', 'like', '%"waitMs":%')
    .execute();
  return rows.flatMap((row) => {
    const [held, second] = [parseBody(row.held ?? ''), parseBody(row.again ?? '')];
    if (!held || !second) return [];
    const [time, waitedUntil] = [Date.parse(second.time), Date.parse(held.time) + (asNumber(held.waitMs) ?? 0)];
    return time <= waitedUntil + SEALING_MS && time >= since && time < until ? second : [];
  });
}
