import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withheldAfter } from './withheld.ts';

const range = fc.tuple(fc.nat(40), fc.nat(10)).map(([first, more]) => [first, first + more]);

test('exactly the missing bodies that no prune covers stay unexplained', () => {
  fc.assert(
    fc.property(fc.array(fc.boolean(), { maxLength: 40 }), fc.array(range), (missing, erases) => {
      const earlier = withheldAfter(
        [],
        0,
        missing.map((isMissing) => ({ body: isMissing ? undefined : {} })),
      );
      const left = withheldAfter(earlier, missing.length, [{ body: {}, erases }]);
      const holds = (ranges, seq) => ranges.some(([first, last]) => first <= seq && seq <= last);
      for (let seq = 0; seq < 60; seq++) expect(holds(left, seq)).toBe(missing[seq] === true && !holds(erases, seq));
    }),
  );
});
