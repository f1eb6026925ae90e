import { GatelogError } from '../../event/error.ts';
import { signerOf } from '../../ledger/identity.ts';
import type { SignedLog } from '../../ledger/query-bundles.ts';
import { parseCheckpoint } from '../../proof/checkpoint.ts';
import { parseVerifierKey } from '../../proof/verifier-key.ts';
import type { Store } from '../store/store.ts';
import type { Workspace } from '../workspace.ts';

/** One of the workspace's logs, as of its cosigned checkpoint, for receipts and bundles. It must sign record `seq`. */
export async function witnessedLog(store: Store, workspace: Workspace, log: number, seq = -1): Promise<SignedLog> {
  const query = store.db
    .selectFrom('logs')
    .select(['verifier', 'checkpoint'])
    .where('id', '=', log)
    .where('workspace', '=', workspace.id);
  const row = await query.executeTakeFirstOrThrow();
  const checkpoint = row.checkpoint === null ? undefined : parseCheckpoint(row.checkpoint);
  if (!checkpoint || checkpoint.size <= seq) {
    throw new GatelogError(
      'conflict',
      'The device has not yet sent all that its checkpoint signs.',
      'Try again once it has.',
    );
  }
  return {
    db: store.queries,
    log,
    checkpoint,
    signer: signerOf(workspace.identity),
    key: parseVerifierKey(row.verifier),
  };
}
