import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toHex } from './bytes.ts';
import { consistencyProof, GrowingTree, inclusionProof, leafHash, rootOf } from './merkle.ts';
import { verifyConsistency, verifyInclusion } from './merkle-verify.ts';

const sha = (...parts) => parts.reduce((hash, part) => hash.update(part), createHash('sha256')).digest();

/** The RFC's own recursive definition. */
function definedRoot(leaves) {
  if (leaves.length <= 1) return leaves[0] ?? sha('');
  const split = 2 ** Math.floor(Math.log2(leaves.length - 1));
  return sha(Buffer.of(1), definedRoot(leaves.slice(0, split)), definedRoot(leaves.slice(split)));
}

const leaves = Array.from({ length: 130 }, (_, at) => leafHash(`record ${at}`));
const subtrees = (level, index) => definedRoot(leaves.slice(index * 2 ** level, (index + 1) * 2 ** level));
const head = (size) => ({ size, root: definedRoot(leaves.slice(0, size)) });
const flipped = (hash) => Uint8Array.from(hash, (byte, at) => (at === 7 ? byte ^ 1 : byte));
const spoilt = (proof) => [
  [...proof, leaves[0]],
  ...proof.flatMap((hash, at) => [proof.with(at, flipped(hash)), proof.toSpliced(at, 1)]),
];

const pairs = fc.integer({ min: 1, max: leaves.length }).chain((size) => fc.tuple(fc.nat(size - 1), fc.constant(size)));

test('a leaf is the hash of a zero byte and the UTF-8 body', () => {
  expect(toHex(leafHash('é'))).toBe(sha(Buffer.of(0, 0xc3, 0xa9)).toString('hex'));
});

test('every way to a root agrees with the definition', () => {
  const tree = new GrowingTree();
  for (let size = 0; size < leaves.length; size++) {
    const resumed = new GrowingTree(size, subtrees);
    for (const root of [tree.root(), resumed.root(), rootOf(subtrees, size)])
      expect(toHex(root)).toBe(toHex(head(size).root));
    tree.add(leaves[size], (level, index, hash) => expect(toHex(hash)).toBe(toHex(subtrees(level, index))));
  }
});

test('an inclusion proof holds for its own leaf and place, and fails after any change', () => {
  fc.assert(
    fc.property(pairs, ([index, size]) => {
      const proof = inclusionProof(subtrees, index, size);
      expect(verifyInclusion(leaves[index], index, proof, head(size))).toBe(true);
      expect(verifyInclusion(flipped(leaves[index]), index, proof, head(size))).toBe(false);
      expect(verifyInclusion(leaves[index], index + 1, proof, head(size))).toBe(false);
      for (const bad of spoilt(proof)) expect(verifyInclusion(leaves[index], index, bad, head(size))).toBe(false);
    }),
  );
});

test('a consistency proof holds between two heads of one log, and fails after any change', () => {
  fc.assert(
    fc.property(pairs, ([index, size]) => {
      const [older, newer] = [head(index + 1), head(size)];
      const proof = consistencyProof(subtrees, older.size, size);
      expect(verifyConsistency(older, newer, proof)).toBe(true);
      expect(verifyConsistency({ ...older, root: flipped(older.root) }, newer, proof)).toBe(false);
      expect(verifyConsistency(older, { ...newer, root: flipped(newer.root) }, proof)).toBe(false);
      for (const bad of spoilt(proof)) expect(verifyConsistency(older, newer, bad)).toBe(false);
    }),
  );
});
