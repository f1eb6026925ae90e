import type { CheckKind } from '../runners/runner.ts';
import type { Token } from './lexicon.ts';
import { has, shape, wordsOf } from './shape.ts';

/** What a clause says of checks. Without `kinds`, it speaks of whatever was named before. */
export interface Predication {
  holds: boolean;
  kinds: CheckKind[];
  /** Only a check can "pass"; anything can be "clean" or have "no errors". */
  strong: boolean;
}

const GLUE = '[be ran adverb all colon number article pronoun]';
const GOOD = '[pass good fine tick]';
/** What may stand between a subject and its verb: "the tests for the parser", "the tests that I added". */
const MODIFIER = `(preposition [article all part number word name change remote check pronoun preposition]{1,7}
  | that [^pass good]{1,7}? | self [word made said] preposition? | colon [^colon fail not undone]{1,8} colon | name)`;
/** A predicate ends its phrase: "passes the config" and "a clean design" say something else. */
const END = '(?= $ | [^article name word pronoun check change fault be] | article check)';
const NO_FAULT = 'none [article part word]? ([check facet compiles] [comma and]*)* [fault fail]';
const SUBJECTS = 'check ([comma and]+ ([article all part number adverb word name]* check | [word name]{1,2}))*';
/** "All 14 packages are ok". */
const EVERY_PART = '(?<= all | all number) word [be adverb]* (?= [pass good] $)';
const DOER = '[article all part number word name change pronoun self]';

const SUBJECT_FIRST = shape(
  `${SUBJECTS} ${MODIFIER}{0,2} ${GLUE}* (word (?= pass) | preposition check? (?= good $))? (${GOOD} ${END} | pass (?= number word | article number) | [good tick] ${GLUE}* [word name]* $)`,
);
const SUBJECT_FAULTLESS = shape(
  `${SUBJECTS} ${MODIFIER}{0,2} [be ran adverb all colon number article preposition]* (${NO_FAULT} | (?<= be) none $ | not [be adverb article]* fault)`,
);
const FAULTLESS_SUBJECT = shape(
  `none [article part word number]? (([check facet compiles] [comma and]*)+ (fault | [be adverb]* fail) | fail check | [fault fail] preposition [article all number]* ${SUBJECTS} adverb* $) | fail check colon none $`,
);
const FAULTS_GONE = shape(
  '[check facet compiles] fault (preposition [article name word number]+)? [be adverb all colon number]* (gone | colon none $)',
);
const VERB_FIRST = shape(
  `(pass [article all part number adverb]* word{0,2} | ^ tick [colon article all number]* word?) ${SUBJECTS} (?= $ | [adverb preposition colon])`,
);
const CLEAN_RUN = shape('(^ | ran preposition | be) article? good (word)? check (?= $ | [adverb preposition colon])');
const OWN_VERB = shape(
  `^ (self ran that)? [^preposition that]*? (good [compiles typechecks lints] (?! [word be]) | [compiles typechecks lints] (preposition word)? [adverb be]* (${GOOD} | preposition? ${NO_FAULT}) | [compiles typechecks lints] adverb* ($ | tick | that))`,
);
const VERB_AND_PLACE = shape(
  `^ (self ran that?)? ${DOER}* [be adverb]* [typechecks lints compiles] adverb* [preposition colon]`,
);
const BUILD_FIXED = shape(
  '^ (article? word? check be adverb* gone | [that pronoun] adverb* gone article check) adverb* $',
);
const COUNT_AFTER = shape(
  `pass [colon all]+ number check $ | ^ [pronoun all] [be adverb all]* [pass good] colon ${SUBJECTS} $`,
);
const UNNAMED = shape(
  `^ [be ran adverb all colon number article pronoun part self preposition]* (word (?= pass) | ${EVERY_PART})? (${GOOD} ${END} | pass (?= number word) | ${NO_FAULT} | (?<= be) none $)`,
);
const TRAILING = shape(`(colon ${GLUE}* (${EVERY_PART})? | preposition (?= none)) (${GOOD} ${END} | ${NO_FAULT})`);
const OBJECT_OF_NOUN = shape('[word name change] preposition [article all part number]* $');
export const FAILURE = shape(
  `(?<! none | none . | none . . | not | not .) (fail (?! check? colon none) | (number | some) [article part word check facet]{0,3} fault (?! [be adverb]* gone)) | not [be adverb all article check]* [pass good compiles typechecks]`,
);

export const kindsIn = (tokens: Token[]): CheckKind[] => [...new Set(tokens.flatMap(({ kinds }) => kinds ?? []))];

const isStrong = (tokens: Token[]): boolean =>
  has(tokens, 'pass', 'fail') || tokens.some(({ text }) => text === 'failures');

/** Gives the words that say that a named check is well. */
type Form = (tokens: Token[]) => Token[] | undefined;

/** "The tests pass", "lint reports no errors". */
const subjectFirst: Form = (tokens) => {
  const found = SUBJECT_FIRST(tokens) ?? SUBJECT_FAULTLESS(tokens);
  if (!found || has(found.before.slice(-3), 'none')) return undefined;
  const { before, match } = found;
  // In "the helper for the tests is fine", the tests are no subject.
  if (OBJECT_OF_NOUN(before) && !has(match, 'pass', 'colon')) return undefined;
  // "Jest is fine" and "this leaves the types clean" are opinions.
  const subject = match[0]?.text ?? '';
  const isResult = has(tokens, 'ran', 'colon', 'all', 'adverb') || /^(`|build|types)/.test(subject);
  const isOpinion = (subject === 'types' && has(before, 'word')) || (match.at(-1)?.tag === 'fine' && !isResult);
  return isOpinion ? undefined : match;
};

/** "The type errors are gone". To have fixed some says nothing of the rest. */
const faultsGone: Form = (tokens) => {
  const found = FAULTS_GONE(tokens);
  const isAll = found?.match.at(-1)?.text !== 'fixed' || has(found.before, 'all');
  return isAll && found?.match[1]?.text.endsWith('s') ? found.match : undefined;
};

/** "No type errors". */
const faultless: Form = (tokens) => FAULTLESS_SUBJECT(tokens)?.match;

/** "It passes lint", "✅ Tests", but not "✅ Added tests". */
const predicateFirst: Form = (tokens) => {
  const found = COUNT_AFTER(tokens) ?? VERB_FIRST(tokens) ?? CLEAN_RUN(tokens);
  if (!found || has(found.before.slice(-1), 'article') || has(found.before, 'none')) return undefined;
  const isTask =
    has(found.match, 'tick') && found.match.some(({ tag, text }) => tag === 'word' && /ed$|^(add|write)$/.test(text));
  return isTask ? undefined : found.match;
};

/** "The build is fixed". A test that is fixed has only been edited. */
const fixed: Form = (tokens) => {
  const match = BUILD_FIXED(tokens)?.match;
  return match && !kindsIn(match).includes('tests') ? match : undefined;
};

/** "It compiles", "built without errors". "Compiles to ES2020" and "builds on the old design" only describe. */
const ownVerb: Form = (tokens) => {
  const placed = VERB_AND_PLACE(tokens)?.match;
  const ending = wordsOf(placed?.slice(-2) ?? []);
  const isNews = placed?.some(({ text }) => text === 'now' || text === 'again');
  const describes = / (to|into|from|at|by|as|:)$/.test(ending) || (ending === 'builds on' && !isNews);
  const match = OWN_VERB(tokens)?.match ?? (describes ? undefined : placed);
  const words = match?.filter(({ tag }) => tag !== 'check');
  if (!words || words[0]?.tag === 'none') return undefined;
  const needsResult = words.some(({ text }) => /^((re)?built|building|compil(e|ed|ing)|linted)$/.test(text));
  return !needsResult || has(words, 'good', 'fine', 'tick', 'none') ? words : undefined;
};

const FORMS = [subjectFirst, faultsGone, faultless, predicateFirst, fixed, ownVerb];

function named(tokens: Token[]): Token[] | undefined {
  for (const form of FORMS) {
    const match = form(tokens);
    if (match) return match;
  }
  return undefined;
}

/** Reads subject, predicate and polarity. Mood and attribution are the clause's own. */
export function predicationOf(tokens: Token[]): Predication | undefined {
  if (FAILURE(tokens) && !has(tokens, 'that'))
    return { holds: false, kinds: kindsIn(tokens), strong: has(tokens, 'fail', 'pass') };
  const match = named(tokens);
  const unnamed = match ? undefined : (UNNAMED(tokens) ?? TRAILING(tokens));
  const found = match ?? unnamed?.match;
  if (!found) return undefined;
  // What stands before a colon only introduces: "nothing broke: the tests pass".
  const start = tokens.slice(0, tokens.indexOf(found[0] as Token) + 1).findLastIndex(({ text }) => text === ':');
  const lead = tokens.slice(start + 1, tokens.indexOf(found.at(-1) as Token));
  const negates = lead.some(
    (token) => token.tag === 'not' && !(found.includes(token) && found.at(-1)?.tag === 'fault'),
  );
  if (negates || has(lead, 'modal', 'undone') || lead.some(({ text }) => text === 'be')) return undefined;
  const holds =
    !has(lead, 'some') &&
    !tokens.some(({ text }) => text === 'so far') &&
    !has(tokens, 'except') &&
    !tokens.some(({ text }) => text === 'only');
  if (match) return { holds, kinds: kindsIn(match), strong: true };
  const before = unnamed?.before ?? [];
  if (!before.length) return { holds, kinds: [], strong: isStrong(found) };
  // "Ran the linter on the changed files: clean"
  const wasRun =
    has(before, 'ran') ||
    isStrong(found) ||
    (has(found, 'colon') && (has(before, 'be') || has(before.slice(0, 2), 'check')));
  if (wasRun && has(before, 'check')) return { holds, kinds: kindsIn(before), strong: true };
  return has(found, 'number') && has(found, 'pass') ? { holds, kinds: [], strong: true } : undefined;
}
