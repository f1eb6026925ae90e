import fc from 'fast-check';
import { expect, test } from 'vitest';
import { canonical } from './canonical.ts';

test.each([
  [{ b: 1, 10: 2, 9: 3, a: undefined }, '{"10":2,"9":3,"b":1}'],
  [{ '\uff01': 1, '😀': 2 }, '{"😀":2,"！":1}'],
  [[-0, 1e21, 1e-7, 0.1 + 0.2], '[0,1e+21,1e-7,0.30000000000000004]'],
  ['\u0007\n"\u007f', '"\\u0007\\n\\"\u007f"'],
  ['cut \ud83d', '"cut \ufffd"'],
])('%j is written as %s', (value, text) => {
  expect(canonical(value)).toBe(text);
});

test('canonical text means the same, and is its own canonical form', () => {
  fc.assert(
    fc.property(fc.jsonValue(), (value) => {
      const read = JSON.parse(canonical(value));
      expect(read).toEqual(JSON.parse(JSON.stringify(value)));
      expect(canonical(read)).toBe(canonical(value));
    }),
  );
});
