import { GatelogError } from '../../event/error.ts';
import { newId } from '../ids.ts';
import { type By, seal } from '../logs/seal.ts';
import type { Store, TeamDb, Tx } from '../store/store.ts';
import { type MemberRow, ROLES, type Role } from '../store/tables.ts';
import { lockWorkspace, type Workspace } from '../workspace.ts';
import { dropTokensOf, issueToken } from './tokens.ts';

export interface Standing {
  role: Role;
  guards: string[];
}

export interface Invitation {
  member: string;
  token: string;
}

export const folded = (text: string): string => text.trim().toLowerCase();

export const membersOf = (db: TeamDb, workspace: string, roles: readonly Role[] = ROLES): Promise<MemberRow[]> =>
  db
    .selectFrom('members')
    .selectAll()
    .where('workspace', '=', workspace)
    .where('removed', 'is', null)
    .where('role', 'in', roles)
    .orderBy('email')
    .execute();

/** By id or by email address. */
export function findMember(db: TeamDb, workspace: string, given: string): Promise<MemberRow | undefined> {
  const present = db.selectFrom('members').selectAll().where('workspace', '=', workspace).where('removed', 'is', null);
  return present.where(given.includes('@') ? 'email' : 'id', '=', folded(given)).executeTakeFirst();
}

export async function requireMember(db: TeamDb, workspace: string, given: string): Promise<MemberRow> {
  const member = await findMember(db, workspace, given);
  if (member) return member;
  throw new GatelogError('not-found', 'There is no such member.', 'Invite them first.');
}

/** A boundary's `guard` names a role that the member was given, their standing, their email address or their id. */
export function holdsGuard({ id, email, role, guards }: MemberRow, guard: string): boolean {
  const standing = role === 'owner' ? ['owner', 'reviewer'] : [role];
  return [id, email ?? id, ...standing, ...JSON.parse(guards)].map(folded).includes(folded(guard));
}

/** Adds a member who cannot sign in yet, to a workspace that `tx` has locked. */
export async function addMember(
  tx: Tx,
  workspace: Workspace,
  given: Standing & { email?: string },
  by: By,
): Promise<string> {
  const { role, guards, email } = given;
  const row = {
    id: newId('u'),
    workspace: workspace.id,
    email: email && folded(email),
    role,
    guards: JSON.stringify(guards),
  };
  await tx.db.insertInto('members').values(row).execute();
  await seal(tx, workspace, { type: 'member.invited', fields: { member: row.id, role, guards } }, by);
  return row.id;
}

/** Inviting a member again keeps their standing, and lets them choose a new password. */
export function invite(store: Store, id: string, given: Standing & { email?: string }, by: By): Promise<Invitation> {
  return store.transact(async (tx) => {
    const workspace = await lockWorkspace(tx, id);
    const known = given.email === undefined ? undefined : await findMember(tx.db, id, given.email);
    const member = known?.id ?? (await addMember(tx, workspace, given, by));
    await dropTokensOf(tx.db, member, ['invitation']);
    if (known) await seal(tx, workspace, { type: 'member.invited', fields: { member } }, by);
    return { member, token: await issueToken(tx.db, 'invitation', member) };
  });
}

async function requireOtherOwner(db: TeamDb, { id, workspace, role }: MemberRow): Promise<void> {
  if (role !== 'owner') return;
  if ((await membersOf(db, workspace, ['owner'])).some((other) => other.id !== id && other.joined !== null)) return;
  throw new GatelogError('conflict', 'This is the last owner.', 'Make another member an owner first.');
}

export function changeMember(
  store: Store,
  id: string,
  given: string,
  { role, guards }: Standing,
  by: By,
): Promise<void> {
  return store.transact(async (tx) => {
    const workspace = await lockWorkspace(tx, id);
    const member = await requireMember(tx.db, id, given);
    if (role !== 'owner') await requireOtherOwner(tx.db, member);
    await tx.db
      .updateTable('members')
      .set({ role, guards: JSON.stringify(guards) })
      .where('id', '=', member.id)
      .execute();
    await seal(tx, workspace, { type: 'member.changed', fields: { member: member.id, role, guards } }, by);
  });
}

/** Their sessions end, and their devices' keys are revoked. */
export function removeMember(store: Store, id: string, given: string, by: By): Promise<void> {
  return store.transact(async (tx) => {
    const workspace = await lockWorkspace(tx, id);
    const member = await requireMember(tx.db, id, given);
    await requireOtherOwner(tx.db, member);
    await tx.db
      .updateTable('members')
      .set({ removed: Date.now(), password: null })
      .where('id', '=', member.id)
      .execute();
    await dropTokensOf(tx.db, member.id);
    const live = tx.db.updateTable('keys').where('member', '=', member.id).where('revoked', 'is', null);
    const keys = (await live.set({ revoked: Date.now() }).returning('id').execute()).map((key) => key.id);
    await seal(tx, workspace, { type: 'member.removed', fields: { member: member.id, keys } }, by);
  });
}
