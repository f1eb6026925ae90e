import { expect, test } from 'vitest';
import { gathered } from './gathered.ts';

test('those that ask together share a request of at most a hundred, and a later one has its own', async () => {
  const sizes: number[] = [];
  const ask = gathered(async (keys: number[]) => {
    sizes.push(keys.length);
    return [...keys];
  });
  const answers = await Promise.all(Array.from({ length: 130 }, (_, key) => ask(key)));
  expect(answers.every((keys, key) => keys.includes(key))).toBe(true);
  expect([await ask(7), sizes]).toEqual([[7], [100, 30, 1]]);
});
