import { ROTATION_TYPE, signRotation } from '../proof/rotation.ts';
import type { Home } from '../system/home.ts';
import { writeStored } from '../system/stored.ts';
import { keyChainOf, writeCheckpoint } from './checkpoints.ts';
import type { Stamp } from './entry.ts';
import { newIdentity, signerOf } from './identity.ts';
import { holderOf } from './keys.ts';
import type { Ledger } from './ledger.ts';

/**
 * Hands the log to a new key. Both keys stay on disk until the record is synced and signed, so that after a crash at
 * any point the one that the log names is there.
 */
export async function rotateKey(
  home: Home,
  ledger: Ledger,
  stamp: Partial<Stamp>,
): Promise<{ from: string; to: string }> {
  // A log that can no longer be signed must not be handed on.
  await writeCheckpoint(home, ledger);
  const { publicKey, privateKey } = newIdentity();
  const { successor, rotation } = ledger.db.transact(() => {
    const seq = ledger.size();
    const { next: _, ...old } = holderOf(keyChainOf(ledger).keyAt(seq), home, ledger.identity);
    const successor = { ...old, publicKey, privateKey };
    const rotation = signRotation(seq, signerOf(old), signerOf(successor).key);
    writeStored(home.key, { ...old, next: { publicKey, privateKey } });
    ledger.note({ type: ROTATION_TYPE, fields: rotation }, stamp);
    return { successor, rotation };
  });
  await writeCheckpoint(home, ledger);
  ledger.db.transact(() => {
    const isStillOurs = keyChainOf(ledger).keyAt(ledger.size()).text === rotation.to;
    if (isStillOurs) writeStored(home.key, successor);
  });
  return { from: rotation.from, to: rotation.to };
}
