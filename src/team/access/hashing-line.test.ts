import { setImmediate as turn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { HashingLine } from './hashing-line.ts';

test('works on one at a time, refuses a crowd, and goes on after a failure', async () => {
  const line = new HashingLine();
  const atOnce: number[] = [];
  let running = 0;
  const failing = async () => {
    atOnce.push(++running);
    await turn();
    running--;
    throw Object.assign(new Error(), { code: 'wrong' });
  };
  const codes = await Promise.all(Array.from({ length: 25 }, () => line.inTurn(failing).catch(({ code }) => code)));
  expect(codes).toEqual([...Array(20).fill('wrong'), ...Array(5).fill('too-many')]);
  expect(atOnce).toEqual(Array(20).fill(1));
  expect(await line.inTurn(async () => 'done')).toBe('done');
});
