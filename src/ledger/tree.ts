import { GatelogError } from '../event/error.ts';
import { HASH_BYTES, nodeHash, type Subtrees } from '../proof/merkle.ts';
import { LOCAL_LOG } from './migrations.ts';
import type { Sqlite } from './sqlite.ts';

/** Subtrees of 16 leaves and more are stored. Smaller ones are quick to hash again. */
export const LOWEST_STORED_LEVEL = 4;

export function storedSubtree(db: Sqlite, level: number, index: number): Uint8Array | undefined {
  const row =
    level === 0
      ? db.get<{ hash: unknown }>('SELECT leaf AS hash FROM records WHERE log = ? AND seq = ?', LOCAL_LOG, index)
      : db.get<{ hash: unknown }>(
          'SELECT hash FROM subtrees WHERE log = ? AND level = ? AND position = ?',
          LOCAL_LOG,
          level,
          index,
        );
  return row?.hash instanceof Uint8Array && row.hash.length === HASH_BYTES ? row.hash : undefined;
}

/** The stored tree, for roots and proofs. */
export function subtreesOf(db: Sqlite): Subtrees {
  return function subtree(level, index): Uint8Array {
    const stored = level === 0 || level >= LOWEST_STORED_LEVEL ? storedSubtree(db, level, index) : undefined;
    if (stored) return stored;
    if (level > 0) return nodeHash(subtree(level - 1, 2 * index), subtree(level - 1, 2 * index + 1));
    throw new GatelogError('bad-proof', `Record ${index} is missing from the ledger.`, 'Run `gatelog verify`.');
  };
}

/** Stores the subtrees that a log of `size` records has just filled. */
export function storeFilledSubtrees(db: Sqlite, size: number): void {
  try {
    for (let level = LOWEST_STORED_LEVEL; size % 2 ** level === 0; level++) {
      const index = size / 2 ** level - 1;
      const hash = subtreesOf(db)(level, index);
      db.run('INSERT OR IGNORE INTO subtrees VALUES (?, ?, ?, ?)', LOCAL_LOG, level, index, hash);
    }
  } catch (error) {
    // A log with a hole goes on recording. It can no longer be signed, and the person hears of that.
    if (!(error instanceof GatelogError)) throw error;
  }
}
