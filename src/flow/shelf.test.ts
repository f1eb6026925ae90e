import { expect, test } from 'vitest';
import { sha256Base64Url } from '../proof/primitives.ts';
import { PassingState } from '../session/passing-state.ts';
import { SHELF_CAPACITY, Shelf } from './shelf.ts';

const hashes = (from, count) => Array.from({ length: count }, (_, at) => sha256Base64Url(`${from + at}`).slice(0, 16));

test('a shelf keeps each hash and its first source as it outgrows its one row', () => {
  const [shelf, state] = [new Shelf('names', 'keep'), new PassingState()];
  for (let seq = 0; seq < 20; seq++) {
    shelf.add(state, hashes(0, 50 * (seq + 1)), { seq, origin: 'web' });
    if (seq === 0) expect(state.list('names')).toHaveLength(1);
  }
  expect(state.list('names').length).toBeGreaterThan(1);
  expect(hashes(0, 1000).map((hash) => shelf.sourceOf(state, hash))).toEqual(
    hashes(0, 1000).map((_, at) => ({ seq: Math.floor(at / 50), origin: 'web' })),
  );
  expect(shelf.lacking(state, hashes(999, 2))).toEqual(hashes(1000, 1));
});

test.each([
  ['keep', true, false],
  ['forget', false, true],
])('a flood on a shelf that must %s', (whenFull, hasFirst, hasLast) => {
  const [shelf, state] = [new Shelf('names', whenFull), new PassingState()];
  const all = hashes(0, 2 * SHELF_CAPACITY);
  shelf.add(state, all.slice(0, 1));
  shelf.add(state, all.slice(1));
  expect([shelf.has(state, all[0]), shelf.has(state, all.at(-1))]).toEqual([hasFirst, hasLast]);
});
