import { z } from 'zod';
import { GatelogError } from '../../event/error.ts';
import { requireMember } from '../access/members.ts';
import { newId, newSecret } from '../ids.ts';
import { type By, seal } from '../logs/seal.ts';
import type { Store, Tx } from '../store/store.ts';
import type { WitnessRow } from '../store/witness-schema.ts';
import type { Keeping } from '../vault.ts';
import { lockWorkspace, type Workspace } from '../workspace.ts';

const text = z.string().trim().min(1).max(300);
const patterns = z.array(text).max(200).default([]);

export const scope = z.object({
  actors: patterns.describe('Patterns of whose acts count. Without any, everyone’s do'),
  targets: patterns.describe('Patterns of what they must be about. Without any, everything counts'),
  people: z.record(text, text).default({}).describe("Members' email addresses, by their names at the witness"),
});
export type Scope = z.infer<typeof scope>;

async function checked({ db }: Tx, workspace: string, given: Scope): Promise<string> {
  for (const member of new Set(Object.values(given.people))) await requireMember(db, workspace, member);
  return JSON.stringify(given);
}

/** The secret is shown this once. */
export function addWitness(
  { store, vault }: Keeping,
  workspace: string,
  { kind, name, ...given }: Pick<WitnessRow, 'kind' | 'name'> & Scope,
  by: By,
): Promise<{ id: string; secret: string }> {
  const [id, secret] = [newId('wit'), newSecret()];
  const row = {
    id,
    workspace,
    kind,
    name,
    unrecorded: 0,
    refused: 0,
    secret: vault.encrypt(secret, [workspace, 'witness', id]),
  };
  return store.transact(async (tx) => {
    const locked = await lockWorkspace(tx, workspace);
    await tx.insertAll('witnesses', [{ ...row, scope: await checked(tx, workspace, given) }]);
    await seal(tx, locked, { type: 'witness.added', fields: { witness: id, kind }, details: { name, ...given } }, by);
    return { id, secret };
  });
}

/** Without a scope, removes it. What it has seen stays. */
export function changeWitness(
  store: Store,
  { id: workspace }: Workspace,
  id: string,
  by: By,
  given?: Scope,
): Promise<void> {
  return store.transact(async (tx) => {
    const locked = await lockWorkspace(tx, workspace);
    const own = tx.db.selectFrom('witnesses').select('id').where('id', '=', id).where('workspace', '=', workspace);
    if (!(await own.executeTakeFirst()))
      throw new GatelogError('not-found', 'There is no such witness.', 'See the list.');
    if (given)
      await tx.db
        .updateTable('witnesses')
        .set({ scope: await checked(tx, workspace, given) })
        .where('id', '=', id)
        .execute();
    else await tx.db.deleteFrom('witnesses').where('id', '=', id).execute();
    await seal(
      tx,
      locked,
      { type: given ? 'witness.changed' : 'witness.removed', fields: { witness: id }, details: given },
      by,
    );
  });
}
