// Which member a person is, once a provider has vouched for them. An email address never decides that.
import { GatelogError } from '../../event/error.ts';
import { storable } from '../logs/indexable.ts';
import type { JoinRule } from '../settings.ts';
import type { Store, TeamDb, Tx } from '../store/store.ts';
import type { MemberRow } from '../store/tables.ts';
import { findWorkspace, lockWorkspace, type Workspace } from '../workspace.ts';
import { invitedBy, welcome } from './accounts.ts';
import { addMember, findMember, folded, requireMember } from './members.ts';
import type { Vouched } from './oidc.ts';
import { issueToken } from './tokens.ts';

export interface Wish {
  workspace?: string;
  invitation?: string;
}

const stranger = (): GatelogError =>
  new GatelogError('not-permitted', 'You are no member of this workspace.', 'Ask an owner for an invitation.');

const verifiedEmail = ({ claims: { email, email_verified } }: Vouched): string | undefined =>
  email_verified === true && typeof email === 'string' && email.includes('@') ? folded(storable(email)) : undefined;

function meets(person: Vouched, { claim, value }: JoinRule): boolean {
  const email = verifiedEmail(person);
  if (claim === 'email') return email === folded(value);
  if (claim === 'domain') return email?.split('@').at(-1) === folded(value);
  return [person.claims[claim]].flat().includes(value);
}

/** Those who were removed are among them. */
function membersKnownAs(db: TeamDb, { issuer, subject }: Vouched): Promise<MemberRow[]> {
  const known = db.selectFrom('identities as i').innerJoin('members as m', 'm.id', 'i.member').selectAll('m');
  return known.where('i.issuer', '=', issuer).where('i.subject', '=', subject).execute();
}

async function bind(tx: Tx, workspace: Workspace, member: MemberRow, person: Vouched, via: string): Promise<string> {
  const [{ issuer, subject, claims }, offered] = [person, verifiedEmail(person)];
  const isFree = offered !== undefined && !(await findMember(tx.db, workspace.id, offered));
  const email = member.email ?? (isFree ? offered : null);
  const name = typeof claims.name === 'string' ? storable(claims.name) : member.name;
  const session = await welcome(tx, workspace, member, { email, name, password: null }, via);
  await tx.db
    .insertInto('identities')
    .values({ issuer, subject, workspace: workspace.id, member: member.id })
    .onConflict((conflict) => conflict.columns(['issuer', 'subject', 'workspace']).doUpdateSet({ member: member.id }))
    .execute();
  return session;
}

async function byInvitation(store: Store, person: Vouched, token: string): Promise<string> {
  const invited = await invitedBy(store.db, token);
  return store.transact(async (tx) => {
    const workspace = await lockWorkspace(tx, invited.workspace);
    const member = await invitedBy(tx.db, token);
    const earlier = (await membersKnownAs(tx.db, person)).find((each) => each.workspace === workspace.id);
    // As two members, one person could approve their own crossings.
    if (earlier && earlier.removed === null && earlier.id !== member.id)
      throw new GatelogError('conflict', 'This account is already another member.', 'Sign in without the invitation.');
    return bind(tx, workspace, member, person, 'invitation');
  });
}

function byStanding(store: Store, person: Vouched, id: string): Promise<string> {
  return store.transact(async (tx) => {
    const workspace = await lockWorkspace(tx, id);
    const known = (await membersKnownAs(tx.db, person)).find((each) => each.workspace === id);
    if (known?.removed === null) return issueToken(tx.db, 'session', known.id);
    const [rule, email] = [workspace.settings.joinRules.find((each) => meets(person, each)), verifiedEmail(person)];
    // No rule brings back whom an owner removed, or makes a second member of one address.
    const namesakes = tx.db.selectFrom('members').select('id').where('workspace', '=', id);
    const namesake = email && (await namesakes.where('email', '=', email).executeTakeFirst());
    if (!rule || known || namesake) throw stranger();
    const member = await addMember(tx, workspace, { role: rule.role, guards: [] }, { actor: 'server', via: 'rule' });
    return bind(tx, workspace, await requireMember(tx.db, id, member), person, 'rule');
  });
}

/** Gives a session's token. */
export async function signInVouched(store: Store, person: Vouched, wish: Wish): Promise<string> {
  if (wish.invitation !== undefined) return byInvitation(store, person, wish.invitation);
  const [only, another] = (await membersKnownAs(store.db, person)).filter(({ removed }) => removed === null);
  const isClear = wish.workspace === undefined && only && !another;
  const id = isClear ? only.workspace : (await findWorkspace(store.db, wish.workspace))?.id;
  if (id === undefined) throw stranger();
  return byStanding(store, person, id);
}
