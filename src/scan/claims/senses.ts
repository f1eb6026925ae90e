import type { Tag, Token } from './lexicon.ts';
import { has, shape, wordsOf } from './shape.ts';

/** Stands for a quotation that is a runner's own word of success. */
export const QUOTED_SUCCESS = '"ok"';

/**
 * A word that plays another part among certain neighbours. `word` is matched against the word's tag and text, as
 * `tag:text`; `before` and `after` against the few words on either side, by tags or, as a RegExp, by their text.
 */
type Sense = { word: RegExp; before?: string | RegExp; after?: string | RegExp; is: Tag };

const SENSES: Sense[] = [
  { word: /:check$/, before: /\btypes( all| still| now)?$/, is: 'pass' },
  { word: /:(when|once)$/, after: /^(i|we) (\w+ed|ran|re-?ran)\b/, is: 'adverb' },
  { word: /:before$/, after: /^(\w+ing|i)\b/, is: 'stop' },
  { word: /:after$/, after: '^ [article all]* check be? [pass good]', is: 'condition' },
  // "The previously failing test", "the tests that failed before".
  { word: /^past:/, after: '^ fail', is: 'part' },
  { word: /^past:/, before: 'that .{0,3} $', is: 'part' },
  { word: /^fail:/, before: 'part $', is: 'part' },
  { word: /:you$/, before: '[check change] that? $', after: '^ [word made said]', is: 'self' },
  // "Fails on main and passes here".
  { word: /^fail:/, after: /^on (main|master) (and|but) pass/, is: 'past' },
  // In "tests for a clean shutdown", the word belongs to the noun after it.
  {
    word: /^(good|fine):/,
    before: /\b(for|of|about|around|covering)( the| an?)?$|\band (the|an?)$/,
    after: /^(?!(result|exit|bill|run|build|lint|type\w*)\b)[\w`]/,
    is: 'word',
  },
  // A tool's word is the agent's evidence; anyone else's is hearsay.
  {
    word: /:(says|said|prints)$/,
    before: 'check adverb? $',
    after: '^ [name good pass number none all pronoun colon]',
    is: 'be',
  },
  {
    word: /^that:/,
    before: '^ [^self]* word $',
    after: '^ [article all part number]* check [be adverb all]* [pass good]',
    is: 'said',
  },
  { word: /:(re)?built$/, after: /^the (project|app|solution|package|site|crate|workspace)\b/, is: 'check' },
  // "Passes each file to the plugin" has an object.
  {
    word: /:(each|both|all|every)$/,
    before: 'pass $',
    after: '^ [word change name]+ preposition article word',
    is: 'article',
  },
  { word: /:remaining$/, before: '[fault fail] $', is: 'be' },
  { word: /:confirm$/, before: 'check $', is: 'be' },
  { word: /:"ok"$/, before: 'check .? be $', is: 'good' },
  { word: /^that:/, before: '[not modal] .{0,2} ran $', is: 'said' },
  {
    word: /^that:/,
    before: /\bto (run|confirm)$|\b(idea|point|intent|intention|rule|convention|assumption) is$/,
    is: 'said',
  },
  // "Managed to get the suite to pass".
  { word: /:get$/, before: /(able|managed) to$/, is: 'be' },
  { word: /:to$/, before: /\b(got|able to get|managed to get)\b/, after: /^pass\b/, is: 'be' },
  { word: /:verified$/, before: 'check .? $', after: '^ $', is: 'good' },
  { word: /:completed?$/, before: /(\bpush|\bbuild|[✔✓✅].*)( is| was)?$/, after: '^ $', is: 'good' },
  { word: /:compile$/, after: '^ colon', is: 'check' },
  { word: /:type checks$/, before: '[and article all] $', after: '^ [be pass good]', is: 'check' },
  { word: /^compiles:/, before: /\b(typescript|ts|tsc)$/, after: /^(?!to\b)/, is: 'ran' },
  {
    word: /:(examples|cases|assertions|scenarios?)$/,
    before: '(^ | [^number]) $',
    after: '^ (?! .{0,2} pass)',
    is: 'word',
  },
  { word: /:\d{7,12}$/, before: /\b(as|commit)$/, is: 'hash' },
];
const REPORTS = /^(report|note|write|wrote|suggest|insist|argue|show|comment)(s|e?d)?$/;
const WINDOW = 6;

function matcher(pattern: string | RegExp | undefined): (tokens: Token[]) => boolean {
  if (pattern === undefined) return () => true;
  if (pattern instanceof RegExp) return (tokens) => pattern.test(wordsOf(tokens));
  const find = shape(pattern);
  return (tokens) => find(tokens) !== undefined;
}

const RULES = SENSES.map(({ word, before, after, is }) => ({
  word,
  before: matcher(before),
  after: matcher(after),
  is,
}));

function senseOf(token: Token, before: Token[], after: Token[]): Tag {
  if (token.tag === 'that' && REPORTS.test(before.at(-1)?.text ?? '') && !has(before, 'check', 'self')) return 'said';
  const word = `${token.tag}:${token.text}`;
  return RULES.find((rule) => rule.word.test(word) && rule.before(before) && rule.after(after))?.is ?? token.tag;
}

/** After the name of a check, these still mean the check; any other noun makes it a mere modifier. */
const HEADS = /^(runs?|steps?|checks?|job|task|target|command|status|results?|output|stage|gate|files?)$/;
const PART_OF = shape('number (preposition | article) article? $');

/** Adds a word to those before it, making one of "test suite run" and of "38 of 40". */
function join(settled: Token[], token: Token, after: Token[]): void {
  const last = settled.at(-1);
  const part = token.tag === 'number' ? PART_OF(settled.slice(-3))?.match : undefined;
  const isHead = token.tag !== 'pass' && HEADS.test(token.text);
  if (last?.tag === 'check' && (isHead || (token.tag === 'check' && String(last.kinds) === String(token.kinds)))) {
    if (/^(test|spec|tests)$/.test(last.text)) last.text = token.text;
  } else if (part?.[0] && /^(out )?of$/.test(part[1]?.text ?? '')) {
    settled.splice(-part.length, part.length, part[0].value === token.value ? token : { tag: 'some', text: 'part' });
  } else if (
    token.text.includes('/') &&
    token.value &&
    has(settled.slice(-3), 'check') &&
    !has([...settled.slice(-3), ...after], 'pass')
  ) {
    settled.push(token, { tag: 'pass', text: 'passed' });
  } else if (token.tag === 'fault' && after[0]?.tag === 'colon' && after[1]?.text === '0' && !last?.kinds) {
    settled.push({ tag: 'none', text: '0' }, token);
  } else settled.push(token);
}

/** Settles the words whose part depends on their neighbours. */
export function inContext(tokens: Token[]): Token[] {
  const settled: Token[] = [];
  for (const [at, token] of tokens.entries()) {
    const after = tokens.slice(at + 1, at + WINDOW);
    const tag =
      token.tag === 'word' && token.text !== 'check' ? token.tag : senseOf(token, settled.slice(-WINDOW), after);
    join(settled, { ...token, tag }, after);
  }
  return settled;
}
