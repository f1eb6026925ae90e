import { GatelogError } from '../../event/error.ts';
import { signerOf } from '../../ledger/identity.ts';
import { hashOfPolicy } from '../../policy/memory.ts';
import { parsePolicy } from '../../policy/parse.ts';
import { policyMessage, type SignedPolicy, type TeamPolicy } from '../../policy/signed.ts';
import { canonical } from '../../proof/canonical.ts';
import { toBase64 } from '../../proof/primitives.ts';
import { type By, seal } from '../logs/seal.ts';
import type { Settings } from '../settings.ts';
import type { Store, TeamDb, Tx } from '../store/store.ts';
import type { PolicyRow } from '../store/tables.ts';
import { lockWorkspace, type Workspace } from '../workspace.ts';

export function currentPolicy(db: TeamDb, workspace: string): Promise<PolicyRow> {
  const versions = db.selectFrom('policies').selectAll().where('workspace', '=', workspace);
  return versions.orderBy('version', 'desc').limit(1).executeTakeFirstOrThrow();
}

const postureOf = ({ details, heldText, holdsInOutage }: Settings): TeamPolicy['posture'] => ({
  details,
  heldText,
  holdsInOutage,
});

/** Signs the version after `last`, for a workspace that `tx` has locked. */
export async function issuePolicy(tx: Tx, workspace: Workspace, text: string, by: By, last?: PolicyRow): Promise<void> {
  const { id, identity, settings } = workspace;
  const [version, issued] = [(last?.version ?? 0) + 1, Math.max(Date.now(), (last?.issued ?? 0) + 1)];
  const [file, posture] = [parsePolicy(text, 'The policy'), postureOf(settings)];
  const statement = canonical({ workspace: identity.origin, version, issued, posture, file } satisfies TeamPolicy);
  const signature = toBase64(signerOf(identity).sign(policyMessage(statement)));
  await tx.db
    .insertInto('policies')
    .values({ workspace: id, version, issued, actor: by.actor, text, statement, signature })
    .execute();
  await seal(tx, workspace, { type: 'policy.saved', fields: { source: hashOfPolicy(file), version, posture } }, by);
}

/** With `version`, only if that is still the current one. */
export function savePolicy(store: Store, id: string, draft: { text: string; version?: string }, by: By): Promise<void> {
  return store.transact(async (tx) => {
    const workspace = await lockWorkspace(tx, id);
    const last = await currentPolicy(tx.db, id);
    if (draft.version !== undefined && draft.version !== String(last.version)) {
      const hint = 'Load the saved policy, and make your change again.';
      throw new GatelogError('conflict', 'The policy has changed since this draft was started.', hint);
    }
    await issuePolicy(tx, workspace, draft.text, by, last);
  });
}

/** Erases the text of held calls that the settings do not let the server keep. Says whether there was any. */
async function eraseHeldText({ db }: Tx, { id, settings }: Workspace): Promise<boolean> {
  if (settings.heldText && settings.details) return false;
  const logs = db.selectFrom('logs').select('id').where('workspace', '=', id);
  const all = db.updateTable('reviews').set({ shown: null }).where('log', 'in', logs).where('shown', 'is not', null);
  const erased = await (settings.heldText ? all.where('status', '<>', 'open') : all).returning('id').execute();
  return erased.length > 0;
}

/** A change that devices must know of reaches them as a new version of the policy. */
export async function changeSettings(store: Store, id: string, changes: Partial<Settings>, by: By): Promise<Settings> {
  const { settings, hasErased } = await store.transact(async (tx) => {
    const before = await lockWorkspace(tx, id);
    const workspace = { ...before, settings: { ...before.settings, ...changes } };
    await tx.db
      .updateTable('workspaces')
      .set({ settings: JSON.stringify(workspace.settings) })
      .where('id', '=', id)
      .execute();
    const hasErased = await eraseHeldText(tx, workspace);
    // A webhook's address is its secret.
    const { webhook, ...open } = changes;
    const fields = { settings: { ...open, webhook: webhook === undefined ? undefined : webhook !== null } };
    await seal(tx, workspace, { type: 'workspace.changed', fields }, by);
    if (canonical(postureOf(before.settings)) !== canonical(postureOf(workspace.settings))) {
      const last = await currentPolicy(tx.db, id);
      await issuePolicy(tx, workspace, last.text, by, last);
    }
    return { settings: workspace.settings, hasErased };
  });
  if (hasErased) await store.scrub();
  return settings;
}

/** The current policy, if it was issued after the one that a device has. */
export function policyAfter(db: TeamDb, workspace: string, issued = -1): Promise<SignedPolicy | undefined> {
  const current = db
    .selectFrom('policies')
    .where('workspace', '=', workspace)
    .selectAll()
    .orderBy('version', 'desc')
    .limit(1);
  return db
    .selectFrom(current.as('p'))
    .select(['statement', 'signature'])
    .where('issued', '>', issued)
    .executeTakeFirst();
}
