import fc from 'fast-check';
import { expect, it } from 'vitest';
import { longRunsOf } from './long-runs.ts';

it('finds the run that a plain search finds', () => {
  const seek = longRunsOf('+-');
  const pieces = fc.array(fc.constantFrom('a', 'Z9_', 'long+run-of', ' ', '.', 'é', '\x7f'), {
    maxLength: 60,
    size: 'max',
  });
  const property = fc.property(pieces, fc.nat(30), (parts, from) => {
    const plain = /[\w+-]{20}/g;
    plain.lastIndex = from;
    expect(seek(parts.join(''), from)).toBe(plain.exec(parts.join(''))?.index ?? -1);
  });
  fc.assert(property, { seed: 4, numRuns: 1000 });
});
