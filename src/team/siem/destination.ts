import { sql } from 'kysely';
import { z } from 'zod';
import { isoTime } from '../../outcomes/store.ts';
import { isPrivateEnough } from '../address.ts';
import { logsBehind } from '../logs/cursors.ts';
import { type By, seal } from '../logs/seal.ts';
import type { TeamDb } from '../store/store.ts';
import type { Keeping } from '../vault.ts';
import { lockWorkspace } from '../workspace.ts';

export const destination = z.object({
  url: z
    .url()
    .max(2000)
    .refine(isPrivateEnough, 'must be https, or http on loopback')
    .refine((url) => !/^\w+:\/\/[^/]*@/.test(url), 'must not hold a password: give a header')
    .describe('Without a path, /v1/logs is added'),
  headers: z
    .record(z.string().regex(/^[\w-]{1,100}$/), z.string().regex(/^[ -~]{1,8000}$/, 'must be one line of ASCII'))
    .default({}),
  fromStart: z.boolean().optional().describe('Send every record again, as for a new SIEM'),
});

export const siemState = z.object({
  siem: z
    .object({
      origin: z.string(),
      waiting: z.number(),
      delivered: z.string().nullable(),
      failure: z.string().nullable(),
    })
    .nullable(),
});
export type SiemState = z.infer<typeof siemState>;

/** Without a destination, stops the stream. Its cursors stay, so that a later one goes on from them. */
export function setSiem(
  { store, vault }: Keeping,
  workspace: string,
  by: By,
  given?: z.infer<typeof destination>,
): Promise<void> {
  return store.transact(async (tx) => {
    const locked = await lockWorkspace(tx, workspace);
    await tx.db.deleteFrom('siems').where('workspace', '=', workspace).execute();
    if (!given) return void (await seal(tx, locked, { type: 'siem.removed' }, by));
    const url = new URL(given.url);
    if (url.pathname === '/') url.pathname = '/v1/logs';
    const target = vault.encrypt(JSON.stringify({ url, headers: given.headers }), [workspace, 'siem']);
    await tx.insertAll('siems', [{ workspace, origin: url.origin, target, due: 0, failures: 0 }]);
    const logs = tx.db.selectFrom('logs').select('id').where('workspace', '=', workspace);
    if (given.fromStart)
      await tx.db.deleteFrom('cursors').where('kind', '=', 'siem').where('log', 'in', logs).execute();
    await seal(tx, locked, { type: 'siem.set', details: { origin: url.origin } }, by);
  });
}

export async function siemOf(db: TeamDb, workspace: string): Promise<SiemState> {
  const row = await db.selectFrom('siems').selectAll().where('workspace', '=', workspace).executeTakeFirst();
  if (!row) return { siem: null };
  const behind = await logsBehind(db, workspace, 'siem').select(sql`sum(size - next)`.as('sum')).executeTakeFirst();
  const delivered = row.delivered === null ? null : isoTime(row.delivered);
  return { siem: { origin: row.origin, waiting: Number(behind?.sum), delivered, failure: row.failure } };
}
