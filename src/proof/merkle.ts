// The Merkle tree of RFC 9162 §2.1. Sizes pass 2^32 in principle, so no bit operators.
import { sha256 } from './primitives.ts';

export const HASH_BYTES = 32;

export const leafHash = (body: string): Uint8Array => sha256(`\0${body}`);

const pair = new Uint8Array(1 + 2 * HASH_BYTES).fill(1, 0, 1);

export function nodeHash(left: Uint8Array, right: Uint8Array): Uint8Array {
  pair.set(left, 1);
  pair.set(right, 1 + HASH_BYTES);
  return sha256(pair);
}

/** The hash of the complete subtree over the 2^level leaves that start at `index * 2^level`. */
export type Subtrees = (level: number, index: number) => Uint8Array;

/** The height of the largest complete subtree with at most `size` leaves. */
function levelWithin(size: number): number {
  let level = 0;
  for (let leaves = 2; leaves <= size; leaves *= 2) level++;
  return level;
}

const splitOf = (start: number, end: number): number => start + 2 ** levelWithin(end - start - 1);

function rangeHash(subtrees: Subtrees, start: number, end: number): Uint8Array {
  const level = levelWithin(end - start);
  if (2 ** level === end - start) return subtrees(level, start / 2 ** level);
  const split = splitOf(start, end);
  return nodeHash(rangeHash(subtrees, start, split), rangeHash(subtrees, split, end));
}

export const rootOf = (subtrees: Subtrees, size: number): Uint8Array =>
  size === 0 ? sha256('') : rangeHash(subtrees, 0, size);

/** Descends from the root towards leaf `index` until `arrived`, and gives the siblings passed, the lowest first. */
function descend(
  subtrees: Subtrees,
  index: number,
  size: number,
  arrived: (start: number, end: number) => boolean,
): { path: Uint8Array[]; start: number } {
  const path: Uint8Array[] = [];
  let [start, end] = [0, size];
  while (!arrived(start, end)) {
    const split = splitOf(start, end);
    path.unshift(index < split ? rangeHash(subtrees, split, end) : rangeHash(subtrees, start, split));
    [start, end] = index < split ? [start, split] : [split, end];
  }
  return { path, start };
}

/** §2.1.3.1, for `index < size`. */
export const inclusionProof = (subtrees: Subtrees, index: number, size: number): Uint8Array[] =>
  descend(subtrees, index, size, (start, end) => end - start <= 1).path;

/** §2.1.4.1, for `oldSize <= size`. */
export function consistencyProof(subtrees: Subtrees, oldSize: number, size: number): Uint8Array[] {
  if (oldSize === 0) return [];
  const { path, start } = descend(subtrees, oldSize - 1, size, (_, end) => end <= oldSize);
  return start === 0 ? path : [rangeHash(subtrees, start, oldSize), ...path];
}

/** Builds a tree leaf by leaf, holding only its right edge. */
export class GrowingTree {
  /** By level, the last complete subtree. With `size`, it is all that is needed to go on. */
  readonly edge: Uint8Array[] = [];

  /** Goes on from a tree of `size` leaves, whose subtrees are given. */
  constructor(
    public size = 0,
    subtrees?: Subtrees,
  ) {
    for (let level = 0, count = size; subtrees && count > 0; level++, count = Math.floor(count / 2)) {
      if (count % 2 === 1) this.edge[level] = subtrees(level, count - 1);
    }
  }

  /** `completed` hears of each subtree above the leaves that this leaf fills. */
  add(leaf: Uint8Array, completed?: (level: number, index: number, hash: Uint8Array) => void): void {
    let hash = leaf;
    let level = 0;
    for (let index = this.size++; index % 2 === 1; ) {
      hash = nodeHash(this.edge[level++] as Uint8Array, hash);
      index = (index - 1) / 2;
      completed?.(level, index, hash);
    }
    this.edge[level] = hash;
  }

  root(): Uint8Array {
    return rootOf((level) => this.edge[level] as Uint8Array, this.size);
  }
}
