import { dirname } from 'node:path';
import { DEFAULT_WAIT_MS, switchToWal } from '../../ledger/open.ts';
import { Sqlite, type SqlValue } from '../../ledger/sqlite.ts';
import { queriesOn } from '../../ledger/tables.ts';
import { makePrivateFolder } from '../../system/files.ts';
import type { Driver, Heard, Tx } from './store.ts';
import type { TeamTables } from './tables.ts';

/** One file, for one server. The command line may use it at the same time. */
export function sqliteDriver(path: string): Driver {
  makePrivateFolder(dirname(path));
  const sqlite = new Sqlite(path, { waitMs: DEFAULT_WAIT_MS });
  switchToWal(sqlite, DEFAULT_WAIT_MS);
  // A cosignature promises that the records are kept, so each commit reaches the disk.
  sqlite.connection.exec('PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA cache_size = -65536');
  const db = queriesOn<TeamTables>(sqlite);
  let heard: Heard | undefined;

  const insertAll: Tx['insertAll'] = async (table, rows, onConflict = '') => {
    const names = Object.keys(rows[0] ?? {});
    const sql = `INSERT INTO ${table} (${names}) VALUES (${names.map(() => '?')}) ${onConflict}`;
    for (const row of rows as readonly Record<string, SqlValue>[])
      sqlite.run(sql, ...names.map((name) => row[name] ?? null));
  };

  return {
    db,
    // Kysely lends its one connection to one borrower at a time.
    transact: (work) =>
      db.connection().execute(async (own) => {
        sqlite.run('BEGIN IMMEDIATE');
        try {
          const value = await work({ db: own, insertAll, define: async (ddl) => sqlite.connection.exec(ddl) });
          sqlite.run('COMMIT');
          return value;
        } finally {
          if (sqlite.connection.isTransaction) sqlite.run('ROLLBACK');
        }
      }),
    broadcast: async (workspace) => heard?.(workspace),
    listen(given) {
      heard = given;
    },
    scrub: () => db.connection().execute(async () => sqlite.connection.exec('PRAGMA wal_checkpoint(TRUNCATE)')),
    close: () => db.connection().execute(async () => sqlite.close()),
  };
}
