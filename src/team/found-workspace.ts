import { GatelogError } from '../event/error.ts';
import { newIdentity, signerOf } from '../ledger/identity.ts';
import { POLICY_VERSION } from '../policy/policy.ts';
import { addMember, folded, type Invitation } from './access/members.ts';
import { issueToken } from './access/tokens.ts';
import { newId } from './ids.ts';
import { startLog } from './logs/append.ts';
import { OPERATOR } from './logs/seal.ts';
import { issuePolicy } from './policy/versions.ts';
import type { Store } from './store/store.ts';
import { type Workspace, workspaceOf } from './workspace.ts';

const FIRST_POLICY = `# The team's policy. Each device enforces it, and a device's own policy can only tighten it.
version = ${POLICY_VERSION}
preset = "balanced"
`;

/** Makes a workspace, with its key, its own log, a first policy, and an invitation for its first owner. */
export function foundWorkspace(
  store: Store,
  name: string,
  email?: string,
): Promise<Invitation & { workspace: Workspace }> {
  const identity = newIdentity();
  const row = {
    id: newId('w'),
    name,
    folded: folded(name),
    identity: JSON.stringify(identity),
    settings: '{}',
    created: Date.now(),
  };
  return store.transact(async (tx) => {
    const inserting = tx.db
      .insertInto('workspaces')
      .values(row)
      .onConflict((conflict) => conflict.doNothing());
    if (!(await inserting.returning('id').executeTakeFirst())) {
      const hint = 'Choose another name, or let an owner in with `gatelog team invite`.';
      throw new GatelogError('conflict', `There is already a workspace "${name}".`, hint);
    }
    const workspace = workspaceOf(row);
    await startLog(tx, row.id, signerOf(identity).key, null);
    await issuePolicy(tx, workspace, FIRST_POLICY, OPERATOR);
    const member = await addMember(tx, workspace, { role: 'owner', guards: [], email }, OPERATOR);
    return { workspace, member, token: await issueToken(tx.db, 'invitation', member) };
  });
}
