// The format page's vectors, checked by a verifier written from that page alone, and then by Gatelog.
import { createHash, createPublicKey, verify } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseCheckpoint } from '../src/proof/checkpoint.ts';
import { commit } from '../src/proof/commitment.ts';
import { parseVerifierKey } from '../src/proof/verifier-key.ts';
import { verifyBundle } from '../src/proof/verify-bundle.ts';

const page = readFileSync(new URL('../docs/ledger-format.md', import.meta.url), 'utf8').split('## Test vectors')[1];
const [vectorsText, bundleText] = Array.from(page.matchAll(/```json\n([^`]*)```/g), ([, text]) => text);
const [vectors, bundle] = [JSON.parse(vectorsText), JSON.parse(bundleText)];

const sha = (...parts) => parts.reduce((hash, part) => hash.update(part), createHash('sha256')).digest();
const H = (text) => sha(text).toString('base64url');
const bytes = (text) => Buffer.from(text, 'base64');
const node = (left, right) => sha('\x01', left, right);
const canonical = (value) =>
  JSON.stringify(value, (_, each) =>
    each?.constructor === Object
      ? Object.fromEntries(
          Object.keys(each)
            .sort()
            .map((key) => [key, each[key]]),
        )
      : each,
  );

function signs(key, message, signature) {
  const x = bytes(key.replace(/^[^+]*\+[^+]*\+/, ''))
    .subarray(1)
    .toString('base64url');
  return verify(
    null,
    Buffer.from(message),
    createPublicKey({ key: { kty: 'OKP', crv: 'Ed25519', x }, format: 'jwk' }),
    signature,
  );
}

function rootIn(note, key) {
  const [text, line] = note.split('\n\n');
  expect(signs(key, `${text}\n`, bytes(line.split(' ')[2]).subarray(4))).toBe(true);
  return bytes(text.split('\n')[2]);
}

test('commitments', () => {
  for (const [at, { salt, field, text, fieldSalt, commitment }] of vectors.commitments.entries()) {
    expect([H(`${salt}:${field}`), H(fieldSalt + text)]).toEqual([fieldSalt, commitment]);
    expect(JSON.parse(vectors.bodies[at]).commitments[field]).toBe(commitment);
    expect(commit(salt, field, field === 'input' ? JSON.parse(text) : text)).toBe(commitment);
  }
});

test('the tree, its checkpoints and the rotation between them', () => {
  const [a, b, c] = vectors.bodies.map((body) => sha('\0', body));
  expect([a, b, c]).toEqual(vectors.leaves.map(bytes));
  expect(rootIn(vectors.anchor, vectors.firstKey)).toEqual(node(a, b));
  const { seq, from, to, signature } = JSON.parse(vectors.bodies[2]);
  expect(signs(vectors.firstKey, `gatelog key rotation 1\n${seq}\n${from}\n${to}\n`, bytes(signature))).toBe(true);
  expect(rootIn(bundle.checkpoint, to)).toEqual(node(node(a, b), c));
});

test('the bundle', () => {
  const { signature, records, ...head } = bundle;
  const [{ body, proof, details, salts }] = records;
  expect(node(node(bytes(proof[0]), sha('\0', body)), bytes(proof[1]))).toEqual(rootIn(head.checkpoint, head.key));
  expect(H(salts.details + details)).toBe(JSON.parse(body).commitments.details);
  const digest = records.reduce((so, record) => H(so + canonical(record)), '');
  expect(signs(head.exporter, canonical({ ...head, records: digest }), bytes(signature))).toBe(true);
  const trust = { keys: [parseVerifierKey(vectors.firstKey)], anchors: [parseCheckpoint(vectors.anchor)] };
  expect(verifyBundle(bundleText, trust)).toMatchObject({ ok: true, signer: 'pinned', anchored: 2 });
});
