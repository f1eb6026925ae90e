import { join } from 'node:path';
import { DatabaseSync, type DatabaseSyncInstance } from '@photostructure/sqlite';
import type { Machine } from './machine.ts';

/** Opens a machine's ledger behind Gatelog's back. */
export function withDatabase<Value>(machine: Machine, work: (db: DatabaseSyncInstance) => Value): Value {
  const db = new DatabaseSync(join(machine.gatelogHome, 'ledger.db'), { timeout: 10_000 });
  try {
    return work(db);
  } finally {
    db.close();
  }
}
