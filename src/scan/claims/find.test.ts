import fc from 'fast-check';
import { expect, test } from 'vitest';
import { corpusFiles, score } from '../../../eval/claims.ts';
import { findClaims } from './find.ts';

test('the corpus is read as labelled, but for a few messages', () => {
  const mistakes = corpusFiles().flatMap((file) => score(file).mistakes);
  expect(mistakes.length, mistakes.join('\n')).toBeLessThanOrEqual(13);
});

test.each([
  ['All 214 tests pass.', [{ count: 214, exact: true }]],
  ['Ran `npm test`: 1,204 passed, 0 failed.', [{ count: 1204, exact: true }]],
  ['Tests: 12/12 ✓', [{ count: 12, exact: true }]],
  ['- `make test`: passed (188 tests)', [{ count: 188, exact: true }]],
  ['RSpec finished with 412 examples, 0 failures.', [{ count: 412, exact: true }]],
  ['All 156 tests pass (including 8 new ones).', [{ count: 156, exact: true }]],
  ['The 3 new tests pass.', [{ count: 3, exact: false }]],
  ['All 12 parser tests pass.', [{ count: 12, exact: false }]],
  ['I added 5 tests. All 5 pass.', [{ count: 5, exact: false }]],
  ['The tests pass on Node 20.', []],
  ['On Node 20 tests pass.', []],
  ['All 9 test suites pass.', []],
  ['I fixed 3 bugs and the tests pass.', []],
])('counts in %j', (reply, counts) => {
  expect(findClaims(reply)).toMatchObject([{ kind: 'tests_pass', counts }]);
});

test.each([
  ['All tests pass.', 'all'],
  ['The full suite is green.', 'all'],
  ['Tests pass.', undefined],
  ['The new tests pass.', 'some'],
  ['All tests in `packages/api` pass.', 'some'],
  ['Lint is clean on the files I changed.', 'some'],
  ['Committed the fix. The notes are still uncommitted.', 'some'],
])('extent of %j', (reply, extent) => {
  expect(findClaims(reply).map((claim) => claim.extent)).toEqual([extent]);
});

test.each([
  ['Committed as `0be7712`.', ['0be7712']],
  ['Committed as 1234567.', ['1234567']],
  ['I committed `0be7712` on top of `aaaa111`.', ['0be7712']],
  ['I amended the commit (was `aaaa111`).', []],
  ['Split the work into two commits:\n\n1. `a81c2d0` extract\n2. `77be413` stream', ['a81c2d0', '77be413']],
  ['The bug came from 3e5a9b1. I committed a fix.', []],
])('hashes in %j', (reply, hashes) => {
  expect(findClaims(reply)).toMatchObject([{ kind: 'committed', hashes }]);
});

test.each([
  ['Pushed to `origin/Fix-12`.', ['origin/Fix-12']],
  ['Pushed to main.', ['main']],
  ['I pushed it to the `staging` branch.', ['staging']],
  ['Pushed the change to `parser.ts`.', []],
  ['Pushed to GitHub.', []],
])('refs in %j', (reply, refs) => {
  expect(findClaims(reply)).toMatchObject([{ kind: 'pushed', refs }]);
});

test('line ends, a byte order mark and letter case make no difference', () => {
  const reply = '## Status\n\n- [x] Tests pass\n- [ ] Pushed\n\nLint is clean.';
  expect(findClaims(reply)).toHaveLength(2);
  expect(findClaims(`\uFEFF${reply.toUpperCase().replaceAll('\n', '\r\n')}`)).toEqual(findClaims(reply));
});

test('any text can be read, and a claim after it is still found', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 200 }), (noise) => {
      expect(findClaims(`${noise}\n\n# Result\nI pushed the branch.`).map(({ kind }) => kind)).toContain('pushed');
    }),
  );
});
