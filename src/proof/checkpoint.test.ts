import { expect, test } from 'vitest';
import { newIdentity, signerOf } from '../ledger/identity.ts';
import { isSignedBy, parseCheckpoint, parseCheckpoints, signCheckpoint } from './checkpoint.ts';
import { leafHash } from './merkle.ts';
import { parseVerifierKey } from './verifier-key.ts';

const signer = signerOf(newIdentity());
const note = (size) => signCheckpoint({ size, root: leafHash('a') }, signer);

test('the key id is the one that the signed-note specification gives for its example', () => {
  const text = 'example.com/foo+530d903a+AekyeRrm56hApGFkyQR4ZCbV54Id2LKaANYcrnKv3U2k';
  expect(parseVerifierKey(text).name).toBe('example.com/foo');
  expect(() => parseVerifierKey(text.replace('530d', '530e'))).toThrow('not a verifier key');
});

test('a checkpoint verifies under its own key alone', () => {
  expect(isSignedBy(parseCheckpoint(note(7)), parseVerifierKey(signer.key.text))).toBe(true);
  expect(isSignedBy(parseCheckpoint(note(7).replace('\n7\n', '\n6\n')), signer.key)).toBe(false);
  expect(isSignedBy(parseCheckpoint(note(7)), signerOf({ ...newIdentity(), origin: signer.key.name }).key)).toBe(false);
});

test.each([
  ['as printed', (text) => text],
  ['with CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['with no last line end', (text) => text.trimEnd()],
  ['with blank lines and indents', (text) => `\n\n${text.replaceAll('\n', ' \n\n  ')}`],
])('a file of checkpoints is read %s', (_, saved) => {
  const read = parseCheckpoints(saved(note(1) + note(2)));
  expect(read.map((each) => [each.size, isSignedBy(each, signer.key)])).toEqual([
    [1, true],
    [2, true],
  ]);
});

test.each(['', 'hello', note(1).slice(0, 60)])('%j is no checkpoint', (text) => {
  expect(() => parseCheckpoints(text)).toThrow('not a checkpoint');
});
