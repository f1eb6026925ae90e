import { copyFileSync, existsSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ifPossible } from '../system/attempt.ts';
import { makePrivateFolder } from '../system/files.ts';
import type { Home } from '../system/home.ts';
import { readCheckpoint } from './checkpoints.ts';
import { type Identity, newIdentity, readIdentity, signerOf } from './identity.ts';
import { startLog } from './open.ts';
import { withLedger } from './with-ledger.ts';

/** Moves the log to a folder of the archive, which reads as a home of its own, and starts one that cites its head. */
export async function startSuccessor(home: Home): Promise<string> {
  // A successor is needed just when files are lost or damaged, so it cites whatever is left.
  const old: Identity | undefined = ifPossible(() => readIdentity(home));
  const predecessor = { checkpoint: ifPossible(() => readCheckpoint(home).note), key: old && signerOf(old).key.text };
  const archive = join(home.archive, new Date().toISOString().replaceAll(':', '-'));
  makePrivateFolder(archive);
  for (const path of [home.key, home.checkpoint].filter(existsSync)) copyFileSync(path, join(archive, basename(path)));
  for (const path of ['', '-wal', '-shm'].map((suffix) => home.ledger + suffix).filter(existsSync)) {
    renameSync(path, join(archive, basename(path)));
  }
  const fresh = newIdentity();
  startLog(home, { ...fresh, actor: old?.actor ?? fresh.actor });
  await withLedger(home, (ledger) => ledger.note({ type: 'log.started', fields: { predecessor } }));
  return archive;
}
