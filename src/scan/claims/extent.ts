import type { Claim } from './claim.ts';
import type { Token } from './lexicon.ts';
import { has, shape } from './shape.ts';

const COUNTED = shape('number [part word name]{0,3} check | number [be adverb all]* pass | (?<= check colon) number $');
const QUALIFIED = shape(
  '[part name] | word check | check [that self] | [check pass good] adverb* preposition [article all]* [word change name part]',
);
/** Words before a check that name the tool or the whole, rather than a part. */
const UNQUALIFYING = /^(npm|pnpm|yarn|bun|go|cargo|make|dotnet|mvn|gradle|project|production|automated)$/;

/** How much a clause claims: everything, a named part, or just "the tests". */
export function extentOf(tokens: Token[]): Claim['extent'] {
  // These open a circumstance, not a part: "all tests pass after the fix".
  const aside = tokens.findIndex(
    ({ text }, at) =>
      /^(including|after|with|across|via|using|as)$/.test(text) && has(tokens.slice(0, at), 'pass', 'good'),
  );
  const words = tokens.slice(0, aside < 0 ? undefined : aside).filter(({ text }) => !UNQUALIFYING.test(text));
  const isCommand = words.length < tokens.length;
  const isOne = !isCommand && !has(words, 'all') && words.some(({ text }) => text === 'test' || text === 'spec');
  if (isOne || QUALIFIED(words) || words.some(({ text }) => /^(`file|e2e|cases|these|those)$/.test(text)))
    return 'some';
  return has(words, 'all') && has(words, 'check') ? 'all' : undefined;
}

/** The number of passing tests that a clause quotes. */
export function countIn(tokens: Token[]): number | undefined {
  const found = COUNTED(tokens);
  // In "on Node 20 the tests pass" and "3 test suites", the number counts something else.
  if (!found || has(found.before.slice(-1), 'word', 'name')) return undefined;
  return found.match.some(({ text }) => /^(suites?|files|runs|assertions|times|packages)$/.test(text))
    ? undefined
    : found.match[0]?.value;
}
