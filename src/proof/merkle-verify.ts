// Everything given to these functions is untrusted.
import { sameBytes } from './bytes.ts';
import { HASH_BYTES, nodeHash } from './merkle.ts';

/** A tree, named by its size and root hash. */
export interface Head {
  size: number;
  root: Uint8Array;
}

const isCount = (value: number): boolean => Number.isSafeInteger(value) && value >= 0;
const isHash = (value: Uint8Array): boolean => value.length === HASH_BYTES;
const half = (value: number): number => Math.floor(value / 2);

/**
 * The loop that RFC 9162 §2.1.3.2 and §2.1.4.2 share. From node `index` of a level whose last node is `last`, it gives
 * the root, and the root of the tree that ends with that node.
 */
function climb(
  start: Uint8Array,
  index: number,
  last: number,
  path: Uint8Array[],
): { whole: Uint8Array; prefix: Uint8Array } | undefined {
  let [whole, prefix, at, end] = [start, start, index, last];
  if (!isHash(start) || !path.every(isHash)) return undefined;
  for (const sibling of path) {
    if (end === 0) return undefined;
    if (at % 2 === 1 || at === end) {
      [whole, prefix] = [nodeHash(sibling, whole), nodeHash(sibling, prefix)];
      while (at % 2 === 0 && at > 0) [at, end] = [half(at), half(end)];
    } else {
      whole = nodeHash(whole, sibling);
    }
    [at, end] = [half(at), half(end)];
  }
  return end === 0 ? { whole, prefix } : undefined;
}

export function verifyInclusion(leaf: Uint8Array, index: number, proof: Uint8Array[], head: Head): boolean {
  if (!isCount(index) || !isCount(head.size) || index >= head.size) return false;
  const roots = climb(leaf, index, head.size - 1, proof);
  return roots !== undefined && sameBytes(roots.whole, head.root);
}

/** §2.1.4.2, which has no proof from an empty tree. */
export function verifyConsistency(older: Head, newer: Head, proof: Uint8Array[]): boolean {
  if (!isCount(older.size) || !isCount(newer.size) || older.size === 0 || older.size > newer.size) return false;
  if (older.size === newer.size) return proof.length === 0 && sameBytes(older.root, newer.root);
  let [index, last] = [older.size - 1, newer.size - 1];
  while (index % 2 === 1) [index, last] = [half(index), half(last)];
  const [start, ...path] = index === 0 ? [older.root, ...proof] : proof;
  const roots = start && climb(start, index, last, path);
  return roots !== undefined && sameBytes(roots.prefix, older.root) && sameBytes(roots.whole, newer.root);
}

/** Whether `newer` holds all the leaves of `older`, unchanged and in order. */
export const extendsHead = (older: Head, newer: Head, proof: Uint8Array[]): boolean =>
  older.size === 0 || verifyConsistency(older, newer, proof);
