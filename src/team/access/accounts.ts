// Local accounts: an invitation sets a password, and a password starts a session.
import { GatelogError } from '../../event/error.ts';
import { hashPassphrase, matchesPassphrase } from '../../system/passphrase.ts';
import { newSecret } from '../ids.ts';
import { seal } from '../logs/seal.ts';
import type { Store, TeamDb, Tx } from '../store/store.ts';
import type { MemberRow } from '../store/tables.ts';
import { findWorkspace, lockWorkspace, type Workspace } from '../workspace.ts';
import { forgetAttempts, spendAttempt } from './attempts.ts';
import { findMember, folded } from './members.ts';
import { dropTokensOf, holderOf, issueToken } from './tokens.ts';

export async function invitedBy(db: TeamDb, token: string): Promise<MemberRow> {
  const member = await holderOf(db, 'invitation', token);
  if (member) return member;
  throw new GatelogError('unknown-caller', 'This invitation is used or has lapsed.', 'Ask an owner for a new one.');
}

/** Lets a member into a workspace that `tx` has locked, and ends their earlier ways in. Gives a session's token. */
export async function welcome(
  tx: Tx,
  workspace: Workspace,
  { id, joined }: MemberRow,
  account: Pick<MemberRow, 'email' | 'name' | 'password'>,
  via: string,
): Promise<string> {
  const changes = { ...account, joined: joined ?? Date.now() };
  await tx.db.updateTable('members').set(changes).where('id', '=', id).execute();
  await tx.db.deleteFrom('identities').where('member', '=', id).execute();
  await dropTokensOf(tx.db, id);
  if (account.email) await forgetAttempts(tx.db, workspace.id, account.email);
  await seal(tx, workspace, { type: 'member.joined', fields: { member: id } }, { actor: id, via });
  return issueToken(tx.db, 'session', id);
}

export interface Acceptance {
  token: string;
  /** Counts only where the invitation names none. */
  email?: string;
  name?: string;
  password: string;
}

/** Gives a session's token. Any earlier session of the member ends. */
export async function acceptInvitation(store: Store, given: Acceptance): Promise<string> {
  const invited = await invitedBy(store.db, given.token);
  const password = JSON.stringify(await hashPassphrase(given.password));
  return store.transact(async (tx) => {
    const workspace = await lockWorkspace(tx, invited.workspace);
    // Again under the lock, so that it is used once.
    const member = await invitedBy(tx.db, given.token);
    const email = member.email ?? folded(given.email ?? '');
    if (!email || (!member.email && (await findMember(tx.db, workspace.id, email)))) {
      throw new GatelogError('bad-input', 'The email address is missing or taken.', 'Give your own.');
    }
    return welcome(tx, workspace, member, { email, name: given.name ?? member.name, password }, 'invitation');
  });
}

/** Gives a session's token. */
export async function signIn(
  { db }: Store,
  given: { workspace?: string; email: string; password: string },
): Promise<string> {
  const workspace = await findWorkspace(db, given.workspace);
  const member = workspace && (await findMember(db, workspace.id, given.email));
  await spendAttempt(db, workspace?.id ?? '', given.email);
  if (member?.password) {
    if (await matchesPassphrase(given.password, JSON.parse(member.password))) {
      await forgetAttempts(db, member.workspace, given.email);
      return issueToken(db, 'session', member.id);
    }
  } else {
    // An unknown address takes as long as a known one.
    await hashPassphrase(newSecret());
  }
  throw new GatelogError(
    'unknown-caller',
    'The email address or the password is wrong.',
    'Try again, or ask an owner to invite you anew.',
  );
}
