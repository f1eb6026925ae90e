import fc from 'fast-check';
import { expect, test } from 'vitest';
import { newIdentity, signerOf } from '../../src/ledger/identity.ts';
import { bundleFor } from '../../src/ledger/query-bundles.ts';
import { withSignedLog } from '../../src/ledger/signed-log.ts';
import { isSignedBy, parseCheckpoint, parseCheckpoints, signCheckpoint } from '../../src/proof/checkpoint.ts';
import { cosign, cosignedAt } from '../../src/proof/cosignature.ts';
import { parseVerifierKey } from '../../src/proof/verifier-key.ts';
import { verifyBundle } from '../../src/proof/verify-bundle.ts';
import { writeSampleLog } from '../support/sample-log.ts';
import { newHome } from '../support/test-home.ts';
import { mutatedText, readOrRefused, runs } from './mutations.ts';

const [log, witness] = [signerOf(newIdentity()), signerOf(newIdentity())];
const [older, newer] = [7, 12].map((size) => signCheckpoint({ size, root: new Uint8Array(32).fill(size) }, log));
const signedTexts = [older, newer].map((note) => parseCheckpoint(note).text);

test('no edit of an anchor file gives a signed head that was never signed', () => {
  const property = fc.property(mutatedText([older, `${older}\n${newer}`]), (text) => {
    const signed = readOrRefused(() => parseCheckpoints(text))?.filter((each) => isSignedBy(each, log.key)) ?? [];
    for (const { origin, size, root } of signed)
      expect(signedTexts).toContain(`${origin}\n${size}\n${Buffer.from(root).toString('base64')}\n`);
  });
  fc.assert(property, runs(1000));
});

test('no edit of a cosigned checkpoint changes its time or its head', () => {
  const note = cosign(parseCheckpoint(older), witness, 1_800_000_000);
  expect(cosignedAt(parseCheckpoint(note), witness.key)).toBe(1_800_000_000);
  const property = fc.property(mutatedText([note]), (text) => {
    const checkpoint = readOrRefused(() => parseCheckpoint(text));
    const time = checkpoint && cosignedAt(checkpoint, witness.key);
    if (time !== undefined) expect([time, checkpoint?.text]).toEqual([1_800_000_000, signedTexts[0]]);
  });
  fc.assert(property, runs(1000));
});

test('an edited verifier key is refused', () => {
  const property = fc.property(mutatedText([log.key.text]), (text) => {
    const read = readOrRefused(() => parseVerifierKey(text))?.text;
    expect(read).toBe(text.trim() === log.key.text ? log.key.text : undefined);
  });
  fc.assert(property, runs(1000));
});

test("a bundle's edited text verifies only if it still means the same", async () => {
  const home = newHome();
  await writeSampleLog(home);
  const bundle = await withSignedLog(home, (source) =>
    bundleFor(source, { kind: 'session', session: 'one' }, { details: true, salts: true }),
  );
  const sound = JSON.stringify(bundle);
  expect(verifyBundle(sound).ok).toBe(true);
  const property = fc.property(mutatedText([sound, JSON.stringify(bundle, null, 2)]), (text) => {
    if (verifyBundle(text).ok) expect(JSON.parse(text.trim())).toEqual(JSON.parse(sound));
  });
  fc.assert(property, runs(500));
});
