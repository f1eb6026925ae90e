import { GatelogError } from '../../event/error.ts';
import { newId, newSecret } from '../ids.ts';
import { type By, seal } from '../logs/seal.ts';
import { hashOfKey } from '../protocol.ts';
import type { Store, TeamDb, Tx } from '../store/store.ts';
import type { KeyRow } from '../store/tables.ts';
import { lockWorkspace, type Workspace } from '../workspace.ts';
import { requireMember } from './members.ts';

/** A device that has shown its key. */
export interface Device {
  key: KeyRow;
  workspace: Workspace;
}

export interface NewKey {
  id: string;
  name: string;
  member: string | null;
  /** Shown this once. */
  key: string;
}

export function createKey(
  store: Store,
  workspaceId: string,
  given: { name: string; member: string | null },
  by: By,
): Promise<NewKey> {
  return store.transact(async (tx) => {
    const workspace = await lockWorkspace(tx, workspaceId);
    const member = given.member === null ? null : (await requireMember(tx.db, workspaceId, given.member)).id;
    const [made, key] = [{ id: newId('k'), name: given.name, member }, `glk_${newSecret()}`];
    const row = { ...made, workspace: workspaceId, hash: hashOfKey(key), created: Date.now(), day: 0, used: 0 };
    await tx.db.insertInto('keys').values(row).execute();
    await seal(
      tx,
      workspace,
      { type: 'device.added', fields: { device: made.id, member }, details: { name: made.name } },
      by,
    );
    return { ...made, key };
  });
}

/** The key as it is now. All that is done for one device is put in order by this lock. */
export async function lockKey({ db }: Tx, workspace: string, id: string): Promise<KeyRow> {
  const locking = db.updateTable('keys').set({ id }).where('id', '=', id).where('workspace', '=', workspace);
  const key = await locking.returningAll().executeTakeFirst();
  if (key) return key;
  throw new GatelogError('not-found', 'There is no such key.', 'See the list of keys.');
}

/** Says whose a device is. Its open reviews that were nobody's become theirs, and those of an earlier member stay so. */
export function assignKey(store: Store, workspaceId: string, id: string, to: string, by: By): Promise<void> {
  return store.transact(async (tx) => {
    const workspace = await lockWorkspace(tx, workspaceId);
    await lockKey(tx, workspaceId, id);
    const { id: member } = await requireMember(tx.db, workspaceId, to);
    await tx.db.updateTable('keys').set({ member }).where('id', '=', id).execute();
    const logs = tx.db.selectFrom('logs').select('id').where('device', '=', id);
    const open = tx.db.updateTable('reviews').where('log', 'in', logs).where('status', '=', 'open');
    await open.where('member', 'is', null).set({ member }).execute();
    await seal(tx, workspace, { type: 'device.assigned', fields: { device: id, member } }, by);
  });
}

export function revokeKey(store: Store, workspaceId: string, id: string, by: By): Promise<void> {
  return store.transact(async (tx) => {
    const workspace = await lockWorkspace(tx, workspaceId);
    if ((await lockKey(tx, workspaceId, id)).revoked !== null) return;
    await tx.db.updateTable('keys').set({ revoked: Date.now() }).where('id', '=', id).execute();
    await seal(tx, workspace, { type: 'device.revoked', fields: { device: id } }, by);
  });
}

/** It may be revoked. */
export const keyBySecret = (db: TeamDb, secret: string): Promise<KeyRow | undefined> =>
  db.selectFrom('keys').selectAll().where('hash', '=', hashOfKey(secret)).executeTakeFirst();
