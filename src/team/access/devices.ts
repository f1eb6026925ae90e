import type { SelectQueryBuilder } from 'kysely';
import { z } from 'zod';
import type { TeamDb } from '../store/store.ts';
import type { KeyRow, TeamTables } from '../store/tables.ts';

const time = z.string().nullable();

export const deviceSummary = z
  .object({
    id: z.string().describe('Of its key'),
    name: z.string(),
    member: z.string().nullable().describe('Whose it is. With null, anyone who may decide approves its crossings'),
    created: z.string(),
    revoked: time,
    seen: time.describe('When it last asked for the policy'),
    policy: z.number().nullable().describe('The version that it enforced then'),
    records: z.number().describe('How many are witnessed'),
    gaps: z.number(),
    last: time.describe('When its last record arrived'),
    logs: z.array(z.number()).describe('The oldest first'),
  })
  .meta({ id: 'Device' });
export type DeviceSummary = z.infer<typeof deviceSummary>;

const iso = (at: number | null): string | null => (at ? new Date(at).toISOString() : null);

const KEYS_AT_ONCE = 1000;

export const keysOf = (db: TeamDb, workspace: string): SelectQueryBuilder<TeamTables, 'keys', KeyRow> =>
  db.selectFrom('keys').selectAll().where('workspace', '=', workspace);

/** Each key with what it has sent. */
export async function summariesOf(db: TeamDb, keys: KeyRow[]): Promise<DeviceSummary[]> {
  const devices = new Map<string | null, DeviceSummary>();
  for (const { id, name, member, created, revoked, seen, policy } of keys) {
    devices.set(id, {
      id,
      name,
      member,
      created: new Date(created).toISOString(),
      revoked: iso(revoked),
      seen: iso(seen),
      policy,
      records: 0,
      gaps: 0,
      last: null,
      logs: [],
    });
  }
  const logs = db.selectFrom('logs').select(['id', 'device', 'size', 'gaps', 'last']).orderBy('id');
  for (let at = 0; at < keys.length; at += KEYS_AT_ONCE) {
    const ids = keys.slice(at, at + KEYS_AT_ONCE).map(({ id }) => id);
    for (const log of await logs.where('device', 'in', ids).execute()) {
      const device = devices.get(log.device) as DeviceSummary;
      device.records += log.size;
      device.gaps += log.gaps;
      device.last = iso(log.last) ?? device.last;
      device.logs.push(log.id);
    }
  }
  return [...devices.values()];
}
