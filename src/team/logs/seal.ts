import type { Body, Draft } from '../../event/record.ts';
import { entryOf, OWN_HOST } from '../../ledger/entry.ts';
import { signerOf } from '../../ledger/identity.ts';
import { canonical } from '../../proof/canonical.ts';
import { signCheckpoint } from '../../proof/checkpoint.ts';
import { leafHash } from '../../proof/merkle.ts';
import type { Tx } from '../store/store.ts';
import type { Workspace } from '../workspace.ts';
import { append, grow } from './append.ts';
import { indexable } from './indexable.ts';

/** Who acts, and how they proved it. */
export type By = { actor: string; via: string };

/** Whoever runs a command on the server's database. */
export const OPERATOR: By = { actor: 'operator', via: 'database' };

/** The server, of its own accord. */
export const SERVER: By = { actor: 'server', via: 'server' };

/** Seals what happened on the server in the workspace's own log, and signs that. It locks the log, so it comes last. */
export async function seal(tx: Tx, { id, identity }: Workspace, draft: Draft, { actor, via }: By): Promise<Body> {
  const own = tx.db
    .updateTable('logs')
    .set({ device: null })
    .where('workspace', '=', id)
    .where('origin', '=', identity.origin);
  const log = await own.returningAll().executeTakeFirstOrThrow();
  const { fields, salt, facts = null } = entryOf(draft, { host: OWN_HOST, actor, via });
  const text = canonical({ ...fields, seq: log.size });
  const body: Body = JSON.parse(text);
  const details = body.commitments && { salt, facts };
  const growth = grow(log, [{ leaf: leafHash(text), text, body: indexable(body), details }]);
  const checkpoint = signCheckpoint({ size: growth.tree.size, root: growth.tree.root() }, signerOf(identity));
  await append(tx, log, growth, { checkpoint });
  return body;
}
