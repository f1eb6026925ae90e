import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { GatelogError, messageOf } from '../event/error.ts';
import { signCheckpoint } from '../proof/checkpoint.ts';
import { GrowingTree } from '../proof/merkle.ts';
import { ifPossible } from '../system/attempt.ts';
import { isWritable, makePrivateFolder, writeAtomically } from '../system/files.ts';
import type { Home } from '../system/home.ts';
import { writeStored } from '../system/stored.ts';
import { readCheckpoint } from './checkpoints.ts';
import { type Identity, newIdentity, readIdentity, signerOf } from './identity.ts';
import { Ledger } from './ledger.ts';
import { migrate } from './migrations.ts';
import { IN_MEMORY, Sqlite } from './sqlite.ts';

/** How long to wait for another writer. Long enough for dozens of hooks that start cold at once. */
export const DEFAULT_WAIT_MS = 10_000;

/** The key comes last: once it exists, a missing checkpoint means that someone removed it. */
export function startLog(home: Home, identity: Identity): void {
  writeAtomically(home.checkpoint, signCheckpoint({ size: 0, root: new GrowingTree().root() }, signerOf(identity)));
  writeStored(home.key, identity);
}

/** A first start that was cut off leaves a checkpoint of nothing, and no key. */
const isUnstarted = (home: Home): boolean =>
  !existsSync(home.key) && (!existsSync(home.checkpoint) || ifPossible(() => readCheckpoint(home).size) === 0);

export function storageError(home: Home, cause: unknown): GatelogError {
  if (cause instanceof GatelogError) return cause;
  const message = `The ledger ${home.ledger} cannot be used: ${messageOf(cause)}.`;
  return new GatelogError('storage', message, 'Run `gatelog doctor`.', { cause });
}

/** SQLite does not wait for the lock that switches a new database to WAL, so racing processes try again. */
export function switchToWal(db: Sqlite, waitMs: number): void {
  const deadline = process.uptime() + waitMs / 1000;
  for (;;) {
    try {
      db.connection.exec('PRAGMA journal_mode = WAL');
      return;
    } catch (error) {
      if (!messageOf(error).includes('locked') || process.uptime() > deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    }
  }
}

/** Opens the home's ledger, and starts one if the home is new. */
export function openLedger(home: Home, waitMs: number = DEFAULT_WAIT_MS): Ledger {
  let db: Sqlite | undefined;
  try {
    makePrivateFolder(home.folder);
    db = new Sqlite(home.ledger, { waitMs });
    // With a dozen records to a page, little of each is left empty. It counts only for a new database.
    db.connection.exec('PRAGMA page_size = 8192');
    switchToWal(db, waitMs);
    // A commit survives a killed process at once, and a power cut from the next checkpoint on.
    db.connection.exec('PRAGMA synchronous = NORMAL; PRAGMA secure_delete = FAST');
    // The commit that moves the write-ahead log into the database waits for the disk. This makes it one in some 300.
    db.connection.exec('PRAGMA wal_autocheckpoint = 3000');
    migrate(db, () => {
      if (isUnstarted(home)) startLog(home, newIdentity());
    });
    return new Ledger(db, readIdentity(home));
  } catch (error) {
    db?.close();
    throw storageError(home, error);
  }
}

export function emptyDatabase(): Sqlite {
  const db = new Sqlite(IN_MEMORY, { waitMs: 0 });
  migrate(db);
  return db;
}

/** SQLite makes its side files even to read. Where it cannot, and there are none, the database alone is the whole log. */
const readablePath = (home: Home): string =>
  existsSync(`${home.ledger}-wal`) || isWritable(home.folder)
    ? home.ledger
    : `${pathToFileURL(home.ledger)}?immutable=1`;

/** Opens the ledger for a report. It changes nothing; a home without a ledger reads as an empty log. */
export function readLedger(home: Home): Sqlite {
  if (!existsSync(home.ledger)) return emptyDatabase();
  try {
    const db = new Sqlite(readablePath(home), { waitMs: DEFAULT_WAIT_MS, readOnly: true });
    if (db.get('SELECT 1 FROM sqlite_schema')) return db;
    db.close();
    return emptyDatabase();
  } catch (error) {
    throw storageError(home, error);
  }
}
