import { createHash, generateKeyPairSync, sign, verify } from 'node:crypto';
import { expect, test } from 'vitest';
import { parseCheckpoint, signCheckpoint } from './checkpoint.ts';
import { cosign, cosignedAt } from './cosignature.ts';
import { verifierKey } from './verifier-key.ts';

function newSigner(name: string) {
  const { publicKey, privateKey } = generateKeyPairSync('ed25519');
  const raw = Buffer.from(publicKey.export({ format: 'jwk' }).x ?? '', 'base64url');
  return { publicKey, raw, key: verifierKey(name, raw), sign: (message) => sign(null, message, privateKey) };
}

const [log, witness] = [newSigner('example.com/log'), newSigner('example.com/witness')];
const checkpoint = parseCheckpoint(signCheckpoint({ size: 7, root: new Uint8Array(32) }, log));
const note = cosign(checkpoint, witness, 1679315147);

test('a cosignature has the bytes that the specification lays out', () => {
  const [dash, name, encoded] = note.trimEnd().split('\n').at(-1).split(' ');
  const bytes = Buffer.from(encoded, 'base64');
  const id = createHash('sha256').update('example.com/witness\n\x04').update(witness.raw).digest().subarray(0, 4);
  expect([dash, name, bytes.length]).toEqual(['—', 'example.com/witness', 76]);
  expect(bytes.subarray(0, 12).toString('hex')).toBe(`${id.toString('hex')}00000000641850cb`);
  const message = `cosignature/v1\ntime 1679315147\nexample.com/log\n7\n${'A'.repeat(43)}=\n`;
  expect(verify(null, Buffer.from(message), witness.publicKey, bytes.subarray(12))).toBe(true);
});

test('it holds for its own witness and head alone', () => {
  expect(cosignedAt(parseCheckpoint(note), witness.key)).toBe(1679315147);
  expect(cosignedAt(parseCheckpoint(note), newSigner('example.com/witness').key)).toBeUndefined();
  expect(cosignedAt(parseCheckpoint(note.replace('\n7\n', '\n8\n')), witness.key)).toBeUndefined();
});
