// A workspace's verifier credentials. A value leaves this file only on its way to a read-back.
import type { Means } from '../../outcomes/readers/read-back.ts';
import { type By, seal } from '../logs/seal.ts';
import type { Keeping } from '../vault.ts';
import { lockWorkspace } from '../workspace.ts';

/** Without a value, removes it. */
export function setCredential(
  { store, vault }: Keeping,
  workspace: string,
  name: string,
  by: By,
  value?: string,
): Promise<void> {
  return store.transact(async (tx) => {
    const locked = await lockWorkspace(tx, workspace);
    await tx.db.deleteFrom('credentials').where('workspace', '=', workspace).where('name', '=', name).execute();
    if (value !== undefined)
      await tx.insertAll('credentials', [
        { workspace, name, value: vault.encrypt(value, [workspace, 'credential', name]), stored: Date.now() },
      ]);
    await seal(
      tx,
      locked,
      { type: value === undefined ? 'credential.removed' : 'credential.stored', fields: { name } },
      by,
    );
  });
}

export const meansOf = ({ store: { db }, vault }: Keeping, workspace: string): Means => ({
  fetch: (url, options) => fetch(url, options),
  async credential(name) {
    const own = db.selectFrom('credentials').select('value').where('workspace', '=', workspace);
    const row = await own.where('name', '=', name).executeTakeFirst();
    return row && vault.decrypt(row.value, [workspace, 'credential', name]);
  },
  airgap: false,
  missing: (name) => `An owner must store the credential ${name} in the team's settings.`,
});
