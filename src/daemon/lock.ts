// One daemon a home. SQLite's file lock is portable, and the system frees it however its holder dies.
import { existsSync } from 'node:fs';
import { isSqliteError, Sqlite } from '../ledger/sqlite.ts';
import { ifPossible } from '../system/attempt.ts';
import { isThisBoot } from '../system/boot.ts';
import type { Home } from '../system/home.ts';
import { readStored } from '../system/stored.ts';

/** Stored in `daemon.json` while a daemon runs. One left behind tells of an unclean end. */
export interface DaemonInfo {
  pid: number;
  build: string;
  started: string;
  /** Names this start of the machine. */
  boot: string;
  /** The port of http hooks, or null while it holds none. */
  port?: number | null;
}

function ifUnlocked(path: string, waitMs: number, statement: string): Sqlite | undefined {
  const db = new Sqlite(path, { waitMs });
  try {
    db.connection.exec(statement);
    return db;
  } catch (error) {
    db.close();
    if (isSqliteError(error) && /locked/.test(String(error))) return undefined;
    throw error;
  }
}

/** The lock lasts until the connection that is returned closes. */
export const lockFile = (path: string, waitMs: number): Sqlite | undefined =>
  ifUnlocked(path, waitMs, 'PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');

export function isHeld(path: string): boolean {
  if (!existsSync(path)) return false;
  const reader = ifUnlocked(path, 0, 'PRAGMA schema_version');
  reader?.close();
  return reader === undefined;
}

export const takeLock = (home: Home, waitMs: number): Sqlite | undefined => lockFile(home.daemonLock, waitMs);

export const isLocked = (home: Home): boolean => isHeld(home.daemonLock);

export const lastDaemon = (home: Home): DaemonInfo | undefined => ifPossible(() => readStored(home.daemonInfo));

/** Its pid can be trusted, since it holds the lock. */
export function runningDaemon(home: Home): DaemonInfo | undefined {
  const info = isLocked(home) ? lastDaemon(home) : undefined;
  return info && isThisBoot(info.boot) ? info : undefined;
}
