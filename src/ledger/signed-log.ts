import { existsSync } from 'node:fs';
import { GatelogError } from '../event/error.ts';
import type { Checkpoint } from '../proof/checkpoint.ts';
import type { Home } from '../system/home.ts';
import { keyChainOf, writeCheckpoint } from './checkpoints.ts';
import { signerFor } from './keys.ts';
import type { Ledger } from './ledger.ts';
import { LOCAL_LOG } from './migrations.ts';
import { openLedger } from './open.ts';
import type { SignedLog } from './query-bundles.ts';
import { drainSpool } from './spool.ts';
import { queriesOn } from './tables.ts';

export function requireLog(home: Home): void {
  if ([home.key, home.checkpoint, home.ledger].some(existsSync)) return;
  throw new GatelogError('not-found', `There is no log in ${home.folder}.`, 'Start one with `gatelog init`.');
}

/** The local log as bundles and receipts need it. */
export function logAt(checkpoint: Checkpoint, home: Home, ledger: Ledger): SignedLog {
  const signer = signerFor(keyChainOf(ledger).keyAt(checkpoint.size), home, ledger.identity);
  return { db: queriesOn(ledger.db), log: LOCAL_LOG, checkpoint, signer };
}

/** Signs all that is sealed first. */
export const signedLog = async (home: Home, ledger: Ledger): Promise<SignedLog> =>
  logAt(await writeCheckpoint(home, ledger), home, ledger);

/** For an export: it reads one snapshot, on a connection of its own, whatever is sealed or pruned meanwhile. */
export async function withSignedLog<Value>(home: Home, work: (source: SignedLog) => Promise<Value>): Promise<Value> {
  requireLog(home);
  const ledger = openLedger(home);
  try {
    drainSpool(home, ledger);
    const source = await signedLog(home, ledger);
    ledger.db.run('BEGIN');
    return await work(source);
  } finally {
    ledger.db.close();
  }
}
