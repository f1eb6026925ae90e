import { ifPossible } from '../../system/attempt.ts';
import type { Home } from '../../system/home.ts';
import { readStored, writeStored } from '../../system/stored.ts';

/** How far the server has the log. It only saves work: the server corrects one that is lost or wrong. */
export interface Cursor {
  /** The workspace's key and the log's name, which it is good for. */
  of: string;
  size: number;
  cosigned?: string;
  /** When the server last had everything. */
  synced?: string;
  /** Why records wait. */
  problem?: string;
}

export function readCursor(home: Home, verifier: string, origin: string): Cursor {
  const [of, stored] = [`${verifier} ${origin}`, ifPossible(() => readStored<Cursor>(home.teamCursor))];
  return stored?.of === of && Number.isSafeInteger(stored.size) ? stored : { of, size: 0 };
}

export const writeCursor = (home: Home, cursor: Cursor): void => writeStored(home.teamCursor, cursor);
