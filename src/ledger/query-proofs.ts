// Proofs from the stored tree of any log, on either database.
import { GatelogError } from '../event/error.ts';
import { nodeHash, type Subtrees } from '../proof/merkle.ts';
import type { Queries } from './tables.ts';
import { LOWEST_STORED_LEVEL } from './tree.ts';

const BLOCK = 2 ** LOWEST_STORED_LEVEL;
const MAX_PARAMETERS = 8000;

function* batchesOf(numbers: Iterable<number>): Generator<number[]> {
  const all = [...numbers];
  for (let at = 0; at < all.length; at += MAX_PARAMETERS) yield all.slice(at, at + MAX_PARAMETERS);
}

/** The positions on one level that proofs can ask for: each leaf's ancestor, its sibling, and the tree's last. */
function positionsOn(level: number, seqs: readonly number[], size: number): Set<number> {
  const pairs = seqs.map((seq) => Math.floor(seq / 2 ** (level + 1)));
  return new Set([...pairs.flatMap((pair) => [2 * pair, 2 * pair + 1]), Math.floor(size / 2 ** level) - 1]);
}

/**
 * Loads, in one query a level, all of a tree of `size` leaves that is needed for the inclusion proofs of `seqs`, and
 * for consistency proofs from the trees that end with them.
 */
export async function subtreesAround(
  db: Queries,
  log: number,
  seqs: readonly number[],
  size: number,
): Promise<Subtrees> {
  const known: Map<number, Uint8Array>[] = Array.from({ length: 54 }, () => new Map());
  const blocks = new Set([...seqs, size - 1].map((seq) => Math.floor(seq / BLOCK)));
  const leaves = [...blocks].flatMap((block) => Array.from({ length: BLOCK }, (_, at) => block * BLOCK + at));
  for (const batch of batchesOf(leaves)) {
    const query = db.selectFrom('records').select(['seq', 'leaf']).where('log', '=', log).where('seq', 'in', batch);
    for (const { seq, leaf } of await query.execute()) known[0]?.set(Number(seq), leaf);
  }
  for (let level = LOWEST_STORED_LEVEL; 2 ** level <= size; level++) {
    const onLevel = db.selectFrom('subtrees').where('log', '=', log).where('level', '=', level);
    for (const batch of batchesOf(positionsOn(level, seqs, size))) {
      const rows = await onLevel.select(['position', 'hash']).where('position', 'in', batch).execute();
      for (const { position, hash } of rows) known[level]?.set(Number(position), hash);
    }
  }
  return function subtree(level, index): Uint8Array {
    const stored = known[level]?.get(index);
    if (stored) return stored;
    if (level === 0) {
      throw new GatelogError('bad-proof', `The hash of record ${index} is missing.`, 'Run `gatelog verify`.');
    }
    const hash = nodeHash(subtree(level - 1, 2 * index), subtree(level - 1, 2 * index + 1));
    known[level]?.set(index, hash);
    return hash;
  };
}
