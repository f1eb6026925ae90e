import fc from 'fast-check';
import { expect, test } from 'vitest';
import { newIdentity, signerOf } from '../../../src/ledger/identity.ts';
import * as node from '../../../src/proof/primitives.ts';
import * as browser from './noble.ts';

test("the browser's primitives agree with Node's", () => {
  expect(Object.keys(browser).sort()).toEqual(Object.keys(node).sort());
  const { key, sign } = signerOf(newIdentity());
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), fc.uint8Array(), fc.nat(63), (text, bytes, flipped) => {
      expect(browser.sha256Base64Url(text)).toBe(node.sha256Base64Url(text));
      expect(browser.toBase64(browser.sha256(bytes))).toBe(node.toBase64(node.sha256(bytes)));
      expect(browser.fromBase64(node.toBase64(bytes))).toEqual(bytes);
      const signature = Uint8Array.from(sign(bytes));
      const forged = signature.with(flipped, signature[flipped] ^ 1);
      const answers = [signature, forged, signature.slice(1)].map((each) =>
        browser.verifyEd25519(key.publicKey, bytes, each),
      );
      expect(answers).toEqual([true, false, false]);
    }),
    { numRuns: 25 },
  );
});
