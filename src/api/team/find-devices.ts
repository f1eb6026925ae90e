import { sql } from 'kysely';
import { z } from 'zod';
import { HOUR_MS } from '../../ledger/tally.ts';
import { deviceSummary, keysOf, summariesOf } from '../../team/access/devices.ts';
import type { TeamDb } from '../../team/store/store.ts';
import { contains } from '../queries/like.ts';
import { logId, word } from '../schemas/common.ts';
import { isCalled } from './find-members.ts';
import { listOf, nextOffset, pageOf, paging } from './paging.ts';

export const deviceSearch = paging.extend({
  q: word.optional().describe("Part of its name, or of its member's name or address"),
  logs: listOf(logId).optional().describe('Only the devices of these logs, with commas between'),
});

export const devicePage = z.object({ keys: z.array(deviceSummary), next: nextOffset });
export type DevicePage = z.infer<typeof devicePage>;

export const fleet = z.object({
  devices: z.number().describe('Those whose key is not revoked'),
  heard: z.number().describe('Those of them that sent a record in the last 24 hours'),
  records: z.number(),
  gaps: z.number(),
});
export type Fleet = z.infer<typeof fleet>;

/** Those with a problem first, then the newest. */
export async function findDevices(
  db: TeamDb,
  workspace: string,
  search: z.infer<typeof deviceSearch>,
): Promise<DevicePage> {
  const { q, logs } = search;
  let keys = keysOf(db, workspace);
  if (logs) keys = keys.where('id', 'in', db.selectFrom('logs').select('device').where('id', 'in', logs));
  if (q !== undefined) {
    const named = db.selectFrom('members').select('id').where('workspace', '=', workspace).where(isCalled(q));
    keys = keys.where((is) => is.or([contains(sql`name`, q), is('member', 'in', named)]));
  }
  const troubled = db
    .selectFrom('problems')
    .select('subject')
    .where('workspace', '=', workspace)
    .where('since', 'is not', null);
  const ordered = keys
    .orderBy((is) => is('id', 'in', troubled), 'desc')
    .orderBy('created', 'desc')
    .orderBy('id');
  const { rows, next } = await pageOf(ordered, search);
  return { keys: await summariesOf(db, rows), next };
}

export async function fleetOf(db: TeamDb, workspace: string): Promise<Fleet> {
  const heard = sql`case when k.revoked is null and l.last > ${Date.now() - 24 * HOUR_MS} then k.id end`;
  const sums = await db
    .selectFrom('keys as k')
    .leftJoin('logs as l', 'l.device', 'k.id')
    .where('k.workspace', '=', workspace)
    .select([
      sql`count(distinct case when k.revoked is null then k.id end)`.as('devices'),
      sql`count(distinct ${heard})`.as('heard'),
      sql`sum(l.size)`.as('records'),
      sql`sum(l.gaps)`.as('gaps'),
    ])
    .executeTakeFirstOrThrow();
  return {
    devices: Number(sums.devices),
    heard: Number(sums.heard),
    records: Number(sums.records),
    gaps: Number(sums.gaps),
  };
}
