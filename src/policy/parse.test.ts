import fc from 'fast-check';
import { expect, test } from 'vitest';
import { GatelogError } from '../event/error.ts';
import { parsePolicy } from './parse.ts';

const GOOD = 'preset = "strict"\n\n[[boundary]]\nname = "One"\nresponse = "wall"\ncommands = ["a*"]\n';
const second = (lines) => `${GOOD}\n[[boundary]]\nname = "Two"\n${lines}\n`;

test('line endings, blank lines and the case of a value make no difference', () => {
  const saved = `\n\n${GOOD.replace('strict', 'Strict').replace('wall', 'WALL')}`.replaceAll('\n', '\r\n');
  expect(parsePolicy(saved, 'p')).toEqual(parsePolicy(GOOD, 'p'));
});

test.each([
  [second('response = "stop"\nfiles = ["a"]'), 'line 10: response must be one of watch, flag, ask, hold, wall'],
  [second('response = "wall"\ncommand = ["a"]'), 'line 11: "command" is not a setting here'],
  [second('response = "wall"\nfiles = "a"'), 'line 11: files must be a list'],
  [second('response = "wall"\nfiles = [""]'), 'line 11: files must not be empty'],
  [second('response = "wall"'), 'line 8: a boundary needs at least one pattern'],
  [second('files = ["a"]'), 'line 8: response is missing'],
  [second('response = wall'), 'line 10:'],
  ['preset = strict', 'line 1: invalid value (put text in quotes)'],
  ['preset = “strict”', 'line 1: invalid value (the line has curly quotes'],
  ['preset =\u00a0"strict"', 'line 1: invalid value (the line has a no-break space'],
  [`${GOOD}details = "none"`, 'line 7: "details" is not a setting here'],
  ['\nPreset = "strict"', 'line 2: "Preset" is not a setting here (names are in lower case)'],
  ['\n[boundary]\nname = "a"', 'line 2: write [[boundary]]'],
  ['\n\n[rule."a.b"]\nresponse = 3', 'line 4: response must be text'],
  ['actor = "a@example.com"', 'line 1: an actor is a stable id'],
  ['version = 2', 'line 1: version must be 1'],
])('a broken policy names its line: %#', (text, message) => {
  expect(() => parsePolicy(text, 'p')).toThrow(`p, ${message}`);
});

test('any edit gives a policy or an error that names a line', () => {
  fc.assert(
    fc.property(fc.nat(GOOD.length), fc.nat(5), fc.string({ maxLength: 6 }), (at, cut, typed) => {
      try {
        parsePolicy(GOOD.slice(0, at) + typed + GOOD.slice(at + cut), 'p');
      } catch (error) {
        expect(error).toBeInstanceOf(GatelogError);
        expect(error.message).toMatch(/^p, line \d+: /);
      }
    }),
    { numRuns: 1000 },
  );
});
