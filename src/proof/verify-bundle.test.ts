import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { addSessions, writeSampleLog } from '../../test/support/sample-log.ts';
import { newIdentity, signerOf } from '../ledger/identity.ts';
import { bundleFor, receiptFor } from '../ledger/query-bundles.ts';
import { withSignedLog } from '../ledger/signed-log.ts';
import { withLedger } from '../ledger/with-ledger.ts';
import { homeAt } from '../system/home.ts';
import { digestWith, statementOf } from './bundle.ts';
import { type Checkpoint, parseCheckpoint, type Signer, signCheckpoint } from './checkpoint.ts';
import { leafHash } from './merkle.ts';
import { toBase64 } from './primitives.ts';
import { firstUncovered } from './ranges.ts';
import { parseVerifierKey, type VerifierKey } from './verifier-key.ts';
import { BundleVerifier, verifyBundle } from './verify-bundle.ts';

const home = homeAt(mkdtempSync(join(tmpdir(), 'gl-')));
const bundles = {};
let first: VerifierKey;
let signer: Signer;
let retired: Signer;
let anchor: Checkpoint;

beforeAll(async () => {
  retired = await withLedger(home, (ledger) => signerOf(ledger.identity));
  first = parseVerifierKey(await writeSampleLog(home));
  anchor = await withSignedLog(home, async (log) => log.checkpoint);
  await withLedger(home, (ledger) => addSessions(ledger, ['three']));
  await withSignedLog(home, async (log) => {
    const extras = { details: true, salts: true, anchors: [anchor] };
    signer = log.signer;
    bundles.log = await bundleFor(log, { kind: 'log' }, extras);
    bundles.session = await bundleFor(log, { kind: 'session', session: 'one' }, extras);
    bundles.receipt = await receiptFor(log, 4);
  });
});
afterAll(() => rmSync(home.folder, { recursive: true }));

const check = (bundle, trust = {}) => verifyBundle(JSON.stringify(bundle), trust);

/** The path of every value in a JSON value. */
const pathsIn = (value, path = []) =>
  Object.entries(typeof value === 'object' ? value : {}).flatMap(([key, member]) => [
    [...path, key],
    ...pathsIn(member, [...path, key]),
  ]);

function changed(bundle, path, change) {
  const copy = structuredClone(bundle);
  change(
    path.slice(0, -1).reduce((value, key) => value[key], copy),
    path.at(-1),
  );
  return copy;
}

/** As someone who holds a key would. */
function signedAgain({ records, signature: _, ...given }, by = signer) {
  const head = { ...given, exporter: by.key.text };
  return { ...head, records, signature: toBase64(by.sign(statementOf(head, records.reduce(digestWith, '')))) };
}

const CHANGES = {
  alter(parent, key) {
    const value = parent[key];
    parent[key] =
      typeof value === 'string'
        ? value.replace(/\w/, (first) => (first === 'a' ? 'b' : 'a'))
        : typeof value === 'number'
          ? value + 1
          : null;
  },
  remove: (parent, key) => (Array.isArray(parent) ? parent.splice(key, 1) : delete parent[key]),
  repeat: (parent, key) =>
    Array.isArray(parent) ? parent.splice(key, 0, parent[key]) : Object.assign(parent, { [`${key}2`]: parent[key] }),
  reorder: (parent, key) => Array.isArray(parent) && parent.push(...parent.splice(key, 1)),
};

describe.each(['log', 'session', 'receipt'])('a bundle of a %s', (kind) => {
  test('verifies under the key from before a rotation, and under none', () => {
    expect(check(bundles[kind], { keys: [first] })).toMatchObject({ ok: true, signer: 'pinned', key: signer.key.text });
    expect(check(bundles[kind])).toMatchObject({ ok: true, signer: 'unknown' });
    expect(check(bundles[kind], { keys: [signerOf(newIdentity()).key] }).ok).toBe(false);
  });

  test.each(Object.keys(CHANGES))('fails if you %s any one field, even with no key pinned', (change) => {
    const texts = pathsIn(bundles[kind]).map((path) => [
      path,
      JSON.stringify(changed(bundles[kind], path, CHANGES[change])),
    ]);
    const different = texts.filter(([, text]) => text !== JSON.stringify(bundles[kind]));
    expect(different.length).toBeGreaterThan(3);
    expect(different.filter(([, text]) => verifyBundle(text).ok).map(([path]) => path)).toEqual([]);
  });

  test('fails with any value put or added anywhere', () => {
    const names = fc.constantFrom(undefined, 'note', '__proto__', 'proof', 'leaf', 'details', 'salts', 'session');
    const property = fc.property(
      fc.constantFrom(...pathsIn(bundles[kind])),
      names,
      fc.jsonValue(),
      (path, name, value) => {
        const put = (parent, key) => Object.defineProperty(parent, name ?? key, { value, enumerable: true });
        const text = JSON.stringify(changed(bundles[kind], path, put));
        return text === JSON.stringify(bundles[kind]) || !verifyBundle(text).ok;
      },
    );
    fc.assert(property, { numRuns: 200 });
  });

  test('verifies in any layout and any order of fields, read in pieces of any size', () => {
    const sorted = (_, value) =>
      value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
    const property = fc.property(fc.nat(4), fc.boolean(), fc.integer({ min: 1, max: 50 }), (indent, sorts, size) => {
      const text = `\uFEFF${JSON.stringify(bundles[kind], sorts ? sorted : undefined, indent).replaceAll('\n', '\r\n')}\r\n`;
      const verifier = new BundleVerifier({ keys: [first] });
      for (let at = 0; at < text.length; at += size) verifier.push(text.slice(at, at + size));
      return verifier.finish().ok;
    });
    fc.assert(property, { numRuns: 25 });
  });
});

test.each([
  ['a field named twice', (text) => text.replace('{"seq":0,', '{"body":"{}","seq":0,')],
  ['a second scope', (text) => text.replace('"scope"', '"scope":{"kind":"log"},"scope"')],
  [
    'a second list of records',
    (text) => text.replace('"signature"', '"records":[],"signature"').replace(/}$/, ',"records":[]}'),
  ],
  ['a lone surrogate for the character that it hashes as', (text) => text.replace('\uFFFD', '\\ud800')],
  ['a comma after the last record', (text) => text.replace(/}],("signature":"[^"]*"})$/, '},],$1')],
  ['text after the end', (text) => `${text}{}`],
  ['a cut end', (text) => text.slice(0, -1)],
  ['deep nesting', () => '['.repeat(100_000)],
])('%s fails', (_, edit) => {
  const text = JSON.stringify(bundles.session);
  expect(edit(text)).not.toBe(text);
  expect(verifyBundle(edit(text)).ok).toBe(false);
});

describe('the holder of the key cannot', () => {
  const faultOf = (bundle, trust) => check(signedAgain(bundle), trust).fault?.message;

  test('call a selection the whole log, or slip in another session', () => {
    expect(faultOf(bundles.session)).toBeUndefined();
    expect(faultOf({ ...bundles.session, scope: { kind: 'log' } })).toContain('is missing');
    expect(faultOf({ ...bundles.session, scope: { kind: 'session', session: 'two' } })).toContain('another session');
  });

  test('drop a body that no prune covers, or change details', () => {
    const [{ body, ...record }, ...rest] = bundles.log.records;
    const withFirst = (first) => ({ ...bundles.log, records: [first, ...rest] });
    expect(faultOf(withFirst({ seq: 0, leaf: toBase64(leafHash(body)) }))).toContain('no prune record covers it');
    expect(faultOf(withFirst({ ...record, body, details: '{}' }))).toContain('not the ones it committed to');
  });

  test('sign past a rotation by leaving it off the list', () => {
    const rotation = bundles.log.records.find(({ body }) => body?.includes('"key.rotated"'));
    const checkpoint = signCheckpoint(parseCheckpoint(bundles.log.checkpoint), retired);
    const forged = signedAgain({ ...bundles.log, checkpoint, key: retired.key.text, rotations: [] }, retired);
    expect(check(forged, { keys: [retired.key] })).toMatchObject({ ok: false, fault: { seq: rotation.seq } });
  });

  test('pass an anchor of another past', () => {
    const forked = parseCheckpoint(signCheckpoint({ size: anchor.size, root: leafHash('other') }, signer));
    for (const bundle of [bundles.log, { ...bundles.log, extends: [] }, bundles.session]) {
      expect(check(signedAgain(bundle), { anchors: [anchor] })).toMatchObject({ anchored: anchor.size });
      expect(faultOf(bundle, { anchors: [forked] })).toContain('not the ones that the anchor signs');
    }
  });
});

test("a bundle that a server signed needs the server's key pinned too", () => {
  const server = signerOf(newIdentity());
  const bundle = signedAgain(bundles.session, server);
  expect(check(bundle, { keys: [first, server.key] }).ok).toBe(true);
  for (const key of [first, server.key]) expect(check(bundle, { keys: [key] }).ok).toBe(false);
});

test('every record has a receipt, in logs whose sizes lie around the stored subtrees', async () => {
  const grown = homeAt(join(home.folder, 'grown'));
  for (const size of [1, 2, 15, 16, 17, 33, 64, 101]) {
    await withLedger(grown, (ledger) => {
      while (ledger.size() < size) ledger.note({ type: 'gap' });
    });
    await withSignedLog(grown, async (log) => {
      for (let seq = 0; seq < size; seq++) expect(check(await receiptFor(log, seq))).toMatchObject({ ok: true, size });
    });
  }
});

test('the first number that no range covers is found', () => {
  const range = fc.tuple(fc.nat(30), fc.nat(8)).map(([from, length]) => [from, from + length]);
  const property = fc.property(range, fc.array(range), ([from, to], covering) => {
    const numbers = Array.from({ length: to - from + 1 }, (_, at) => from + at);
    return (
      firstUncovered([[from, to]], covering) === numbers.find((seq) => !covering.some(([a, b]) => a <= seq && seq <= b))
    );
  });
  fc.assert(property);
});
