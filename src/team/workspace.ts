import { GatelogError } from '../event/error.ts';
import type { Identity } from '../ledger/identity.ts';
import { DEFAULT_SETTINGS, type Settings } from './settings.ts';
import type { TeamDb, Tx } from './store/store.ts';
import type { WorkspaceRow } from './store/tables.ts';

export interface Workspace {
  id: string;
  name: string;
  identity: Identity;
  settings: Settings;
}

export const workspaceOf = ({ id, name, identity, settings }: WorkspaceRow): Workspace => ({
  id,
  name,
  identity: JSON.parse(identity),
  settings: { ...DEFAULT_SETTINGS, ...JSON.parse(settings) },
});

export const workspaceById = async (db: TeamDb, id: string): Promise<Workspace> =>
  workspaceOf(await db.selectFrom('workspaces').selectAll().where('id', '=', id).executeTakeFirstOrThrow());

/** The workspace as it is now. Other changes to its members, settings and policy wait until `tx` ends. */
export async function lockWorkspace({ db }: Tx, id: string): Promise<Workspace> {
  const locking = db.updateTable('workspaces').set({ id }).where('id', '=', id);
  return workspaceOf(await locking.returningAll().executeTakeFirstOrThrow());
}

/** The workspace of this name, in any letter case. Without a name, the only one there is. */
export async function findWorkspace(db: TeamDb, name?: string): Promise<Workspace | undefined> {
  const all = db.selectFrom('workspaces').selectAll().limit(2);
  const rows = await (name === undefined ? all : all.where('folded', '=', name.trim().toLowerCase())).execute();
  if (rows.length > 1)
    throw new GatelogError('bad-input', 'This server has several workspaces.', 'Name the workspace.');
  return rows[0] && workspaceOf(rows[0]);
}
