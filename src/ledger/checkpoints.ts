import { promises, readFileSync, renameSync, rmSync } from 'node:fs';
import { codeOf, GatelogError } from '../event/error.ts';
import { type Checkpoint, parseCheckpoint, signCheckpoint } from '../proof/checkpoint.ts';
import { Fault } from '../proof/fault.ts';
import { consistencyProof, rootOf } from '../proof/merkle.ts';
import { extendsHead } from '../proof/merkle-verify.ts';
import { KeyChain } from '../proof/rotation.ts';
import { PRIVATE_FILE, temporaryBeside } from '../system/files.ts';
import type { Home } from '../system/home.ts';
import { signerOf } from './identity.ts';
import { rotationsOf, signerFor } from './keys.ts';
import type { Ledger } from './ledger.ts';
import { LOCAL_LOG } from './migrations.ts';
import { subtreesOf } from './tree.ts';

export const RESTORE_HINT = 'If you restored a backup or removed files, start a new log with `gatelog successor`.';

/** The meta key that holds why the log cannot be signed, while that lasts. */
export const UNSIGNABLE = 'unsignable';

/** The head kept outside the database. Its signature is not checked here. */
export function readCheckpoint(home: Home): Checkpoint {
  try {
    return parseCheckpoint(readFileSync(home.checkpoint, 'utf8'));
  } catch (cause) {
    if (!(cause instanceof GatelogError) && codeOf(cause) !== 'ENOENT') throw cause;
    const message = `The checkpoint ${home.checkpoint} is missing or damaged, so a cut tail could not be seen.`;
    throw new GatelogError('bad-proof', message, RESTORE_HINT, { cause });
  }
}

/** The time of the first record past the checkpoint, or 0 if there is none. */
export function unsignedSince(home: Home, { db }: Ledger): number {
  const sql = 'SELECT time FROM records WHERE log = ? AND seq = ?';
  return db.get<{ time: number }>(sql, LOCAL_LOG, readCheckpoint(home).size)?.time ?? 0;
}

export function keyChainOf({ db, identity }: Ledger): KeyChain {
  try {
    return new KeyChain(rotationsOf(db), signerOf(identity).key);
  } catch (error) {
    throw error instanceof Fault ? new GatelogError('bad-proof', error.message, RESTORE_HINT) : error;
  }
}

/** Signs only a log that extends the last checkpoint: a fresh signature must never bless a changed past. */
function signHead(home: Home, ledger: Ledger): Checkpoint | undefined {
  const last = readCheckpoint(home);
  return ledger.db.snapshot(() => {
    const subtrees = subtreesOf(ledger.db);
    const size = ledger.size();
    const head = { size, root: rootOf(subtrees, size) };
    const grew = size >= last.size && extendsHead(last, head, consistencyProof(subtrees, last.size, size));
    const chain = keyChainOf(ledger);
    if (!grew || !chain.signed(last)) {
      throw new GatelogError('bad-proof', 'The ledger does not match its last checkpoint.', RESTORE_HINT);
    }
    const signer = signerFor(chain.keyAt(size), home, ledger.identity);
    return size === last.size ? undefined : parseCheckpoint(signCheckpoint(head, signer));
  });
}

/** Commits lie in the write-ahead log, or in pages that SQLite synced when it moved them out of it. */
async function syncRecords(home: Home): Promise<void> {
  const file = await promises.open(`${home.ledger}-wal`, 'r+');
  await file.datasync().finally(() => file.close());
}

async function publish(home: Home, ledger: Ledger, checkpoint: Checkpoint): Promise<void> {
  const temporary = temporaryBeside(home.checkpoint);
  try {
    await Promise.all([
      syncRecords(home),
      promises.writeFile(temporary, checkpoint.note, { mode: PRIVATE_FILE, flush: true }),
    ]);
    // Under the write lock, so that a slower process cannot put back an older head.
    ledger.db.transact(() => {
      if (readCheckpoint(home).size < checkpoint.size) renameSync(temporary, home.checkpoint);
    });
  } finally {
    rmSync(temporary, { force: true });
  }
}

/** Syncs the records to disk and only then replaces the checkpoint, so that a power cut never looks like tampering. */
export async function writeCheckpoint(home: Home, ledger: Ledger): Promise<Checkpoint> {
  try {
    const checkpoint = signHead(home, ledger);
    if (checkpoint) await publish(home, ledger, checkpoint);
    if (ledger.meta(UNSIGNABLE)) ledger.setMeta(UNSIGNABLE);
    return checkpoint ?? readCheckpoint(home);
  } catch (error) {
    if (error instanceof GatelogError) ledger.setMeta(UNSIGNABLE, `${error.message} ${error.hint}`);
    throw error;
  }
}
