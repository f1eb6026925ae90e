import { z } from 'zod';
import type { TeamDb } from '../store/store.ts';

const time = z.string().nullable();

export const deviceSummary = z
  .object({
    id: z.string().describe('Of its key'),
    name: z.string(),
    member: z.string().nullable(),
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

/** Each key of the workspace, or one of them, with what it has sent. */
export async function devicesOf(db: TeamDb, workspace: string, only?: string): Promise<DeviceSummary[]> {
  let keys = db.selectFrom('keys').select(['id', 'name', 'member', 'created', 'revoked', 'seen', 'policy']);
  let logs = db.selectFrom('logs').select(['id', 'device', 'size', 'gaps', 'last']);
  if (only === undefined)
    [keys, logs] = [keys.where('workspace', '=', workspace), logs.where('workspace', '=', workspace)];
  else [keys, logs] = [keys.where('id', '=', only).where('workspace', '=', workspace), logs.where('device', '=', only)];
  const devices = new Map<string | null, DeviceSummary>();
  for (const { id, name, member, created, revoked, seen, policy } of await keys.orderBy('created').execute()) {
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
  for (const log of await logs.orderBy('id').execute()) {
    const device = devices.get(log.device);
    if (!device) continue;
    device.records += log.size;
    device.gaps += log.gaps;
    device.last = iso(log.last) ?? device.last;
    device.logs.push(log.id);
  }
  return [...devices.values()];
}
