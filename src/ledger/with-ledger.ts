import type { Home } from '../system/home.ts';
import { writeCheckpoint } from './checkpoints.ts';
import type { Ledger } from './ledger.ts';
import { openLedger, readLedger } from './open.ts';
import { drainSpool } from './spool.ts';
import type { Sqlite } from './sqlite.ts';

/** For a command that seals something: what it sealed is on disk and signed by the time this returns. */
export async function withLedger<Value>(home: Home, work: (ledger: Ledger) => Value | Promise<Value>): Promise<Value> {
  const ledger = openLedger(home);
  try {
    drainSpool(home, ledger);
    const value = await work(ledger);
    await writeCheckpoint(home, ledger);
    return value;
  } finally {
    ledger.db.close();
  }
}

/** For a command that only reports. */
export async function readingLedger<Value>(home: Home, work: (db: Sqlite) => Value | Promise<Value>): Promise<Value> {
  const db = readLedger(home);
  try {
    return await work(db);
  } finally {
    db.close();
  }
}
