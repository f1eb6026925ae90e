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
  const query = db
    .selectFrom('keys as k')
    .leftJoin('logs as l', 'l.device', 'k.id')
    .select(['k.id', 'k.name', 'k.member', 'k.created', 'k.revoked', 'k.seen', 'k.policy'])
    .select(['l.id as log', 'l.size', 'l.gaps', 'l.last'])
    .where('k.workspace', '=', workspace)
    .orderBy('k.created')
    .orderBy('l.id');
  const devices = new Map<string, DeviceSummary>();
  for (const { log, size, gaps, last, ...key } of await (only ? query.where('k.id', '=', only) : query).execute()) {
    const earlier = devices.get(key.id);
    devices.set(key.id, {
      ...key,
      created: new Date(key.created).toISOString(),
      revoked: iso(key.revoked),
      seen: iso(key.seen),
      records: (earlier?.records ?? 0) + (size ?? 0),
      gaps: (earlier?.gaps ?? 0) + (gaps ?? 0),
      last: iso(last) ?? earlier?.last ?? null,
      logs: [...(earlier?.logs ?? []), ...(log === null ? [] : [log])],
    });
  }
  return [...devices.values()];
}
