import { sql } from 'kysely';
import type { Queries } from '../../ledger/tables.ts';
import { HOUR_MS } from '../../ledger/tally.ts';
import type { Traffic } from '../schemas/connections.ts';
import type { Tallies } from './tallies.ts';

const LOOK_BACK_HOURS = 90 * 24;

export async function trafficOf(db: Queries, tallies: Tallies): Promise<Traffic> {
  const now = Math.floor(Date.now() / HOUR_MS);
  const recent = sql`hour > ${sql.lit(now - 24)}`;
  const rows = await db
    .selectFrom(tallies)
    .select(['host', db.fn.max('last').as('last')])
    .select(sql<number>`sum(case when ${recent} then count else 0 end)`.as('records'))
    .select(sql<number>`sum(case when ${recent} and name = 'gap' then count else 0 end)`.as('gaps'))
    .where('hour', '>', now - LOOK_BACK_HOURS)
    .where('kind', '<>', 'rule')
    .groupBy('host')
    .execute();
  return {
    hosts: rows.map(({ host, records, gaps, last }) => ({
      host,
      records: Number(records),
      gaps: Number(gaps),
      last: new Date(Number(last)).toISOString(),
    })),
  };
}
