// Near misses of real input, which reach further into a parser than noise does.
import fc from 'fast-check';
import { expect } from 'vitest';
import { GatelogError } from '../../src/event/error.ts';

/** FUZZ_RUNS asks for a longer search. */
export const runs = (quick: number): { numRuns: number } => ({ numRuns: Number(process.env.FUZZ_RUNS ?? quick) });

const ODD_TEXTS = [
  ...'"\'\\{}[],:#=. \n\r\t\0\ufeff\u2028—',
  ...['', '\r\n', '\ud800', '-1', '1e999', '9'.repeat(30), 'null', '__proto__', 'constructor', '\x1b[31m'],
];

export const oddText = fc.oneof(fc.constantFrom(...ODD_TEXTS), fc.string({ unit: 'binary', maxLength: 6 }));

/** One of the texts, with a few stretches cut out, typed over or repeated. */
export function mutatedText(samples: readonly string[]): fc.Arbitrary<string> {
  const edit = fc.tuple(fc.noBias(fc.nat()), fc.nat(12), fc.option(oddText));
  return fc.tuple(fc.constantFrom(...samples), fc.array(edit, { minLength: 1, maxLength: 3 })).map(([sample, edits]) =>
    edits.reduce((text, [place, length, typed]) => {
      const at = place % (text.length + 1);
      return text.slice(0, at) + (typed ?? text.slice(at, at + length).repeat(2)) + text.slice(at + length);
    }, sample),
  );
}

type Holder = Record<string, unknown>;

const placesIn = (value: unknown): [Holder, string][] =>
  Object.entries(typeof value === 'object' && value !== null ? value : {}).flatMap(([key, member]) => [
    [value as Holder, key] as [Holder, string],
    ...placesIn(member),
  ]);

/** One of the values, with a few members at any depth taken out or given another value of any type. */
export function mutatedJson<Value>(samples: readonly Value[]): fc.Arbitrary<Value> {
  const other = fc.oneof(fc.constant(undefined), oddText, fc.jsonValue({ maxDepth: 1 }));
  const edits = fc.array(fc.tuple(fc.noBias(fc.nat()), other), { minLength: 1, maxLength: 3 });
  return fc.tuple(fc.noBias(fc.nat(samples.length - 1)), edits).map(([which, changes]) => {
    const copy = structuredClone(samples[which]);
    for (const [place, value] of changes) {
      const places = placesIn(copy);
      const [holder, key] = places[place % places.length] ?? [{}, ''];
      holder[key] = structuredClone(value);
    }
    return JSON.parse(JSON.stringify(copy));
  });
}

/** What the parser gives, or undefined if it refuses with an error that is meant for a person. */
export function readOrRefused<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    expect(error).toBeInstanceOf(GatelogError);
    return undefined;
  }
}
