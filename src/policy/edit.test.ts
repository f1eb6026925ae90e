import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withBoundary } from './edit.ts';
import { parsePolicy } from './parse.ts';

const TEXT = `# Top
preset = "strict"

# Asked for by release
[[boundary]] # first
name = "Push #1"
response = 'HOLD'   # for now
wait = "5m"
commands = [
  "git push*", # any branch
  # and tags
  "git tag*",
]

# Money
[[boundary]]
name = "Pay"
response = "wall"
web = ["*.stripe.com"]

[rule."x"]
response = "off"
`;
const COMMENTS = ['# Top', '# Asked for by release', '# first', '# for now', '# any branch', '# and tags', '# Money'];
const [FIRST] = parsePolicy(TEXT, 'p').boundary;

test('only what changed is rewritten', () => {
  expect(withBoundary(TEXT, 0, FIRST)).toBe(TEXT);
  expect(withBoundary(TEXT, 0, { ...FIRST, response: 'wall' })).toBe(TEXT.replace("'HOLD'", '"wall"'));
});

test('any edit gives the boundaries that were asked for, and keeps every comment', () => {
  const text = fc.string({ unit: fc.constantFrom(...'a#"\'\\[]=\n*é'), minLength: 1 }).map((each) => `x${each}x`);
  const boundary = fc.record(
    { name: text, response: fc.constant('flag'), reason: text, tools: fc.array(text, { minLength: 1 }) },
    { requiredKeys: ['name', 'response', 'tools'], noNullPrototype: true },
  );
  fc.assert(
    fc.property(fc.nat(2), fc.option(boundary, { nil: undefined }), (at, given) => {
      const result = withBoundary(TEXT, at, given);
      const before = parsePolicy(TEXT, 'p');
      expect(parsePolicy(result, 'p')).toEqual({
        ...before,
        boundary: before.boundary.toSpliced(at, 1, ...(given ? [given] : [])),
      });
      for (const comment of COMMENTS) expect(result).toContain(comment);
    }),
  );
});

test('says what it cannot edit', () => {
  const inline = 'boundary = [{ name = "A", response = "wall", tools = ["X"] }]\n';
  expect(() => withBoundary(inline, 0, FIRST)).toThrow('not written as [[boundary]] tables');
  expect(() => withBoundary('', 0, { name: 'A', response: 'wall' })).toThrow('at least one pattern');
});
