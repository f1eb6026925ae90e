import type { Token } from './lexicon.ts';
import { has, shape, wordsOf } from './shape.ts';

export interface Clause {
  tokens: Token[];
  /** Whether the agent states it, now and as its own: not wished, supposed, ordered, asked or reported. */
  stated: boolean;
}

/** Longer clauses are cut, which keeps the cost of a reply linear. */
const MAX_TOKENS = 48;

const SUBJECT_SO_FAR = shape(
  '^[^self made pass good tick fail]* check [name adverb]* ([comma and]+ [word name]{1,2})* $',
);
const FAULT_LIST = shape('none [article part word]* [check facet compiles] ([comma and]+ [check facet compiles])* $');
const CHECK_NEXT = shape('^[comma and]* [article all part number adverb]* [word name]{0,2} [check facet]');
const FAULT_NEXT = shape('^[comma and]* [check facet compiles]+ ([comma and]+ [check facet compiles]+)* fault');
const TOOL_NEXT = shape('^ [comma and]+ [word name]{1,2} ([be adverb all]* [pass good] | [comma and]+ article? check)');
const PASSES_CHECK = shape(
  '^ [^check]* (pass | [pass good] colon | none fault preposition) [article all part]* check ([comma and]+ [article all part]* check)* comma? $',
);
const ONLY_CHECK_NEXT = shape(
  '^ [comma and]+ [article all part number]* word? check ($ | [comma and preposition adverb])',
);
const RAN_GIT = shape('ran [commit push] $');
const ITS_RESULT = shape('^ comma? and pronoun be? [pass good]');
/** Results with nothing between them: "lint ✓ tests ✓", "✓ lint ✓ tests". */
const RUN_ON = shape(
  '^ [^tick]+ tick [check committed pushed] $ | ^ tick [^tick]+ tick $ | check (pass | good) check $',
);
const NEW_SUBJECT = shape('^(comma and | [comma and] adverb* self)');
const IMPERATIVE =
  /^(run|re-?run|make|get|keep|check|fix|add|use|see|do|install|set|merge|open|review|watch|wait|update|start)$/;
const PAST_VERB = /ed$|^(ran|re-?ran|wrote|rewrote|broke|kept|left)$/;

/** Whether "and" or a comma here lists subjects ("lint and tests pass"), rather than joins clauses. */
function listsSubjects(left: Token[], right: Token[]): boolean {
  if (FAULT_LIST(left) && FAULT_NEXT(right)) return true;
  if (RAN_GIT(left) && ITS_RESULT(right)) return true;
  if (PASSES_CHECK(left) && ONLY_CHECK_NEXT(right)) return true;
  const verbs = left.filter(({ text, tag }) => PAST_VERB.test(text) && tag !== 'part');
  if (has(left, 'be') || verbs.some(({ tag, text }) => tag !== 'ran' || text.endsWith('ran'))) return false;
  const bare = left.at(-1)?.tag === 'comma' ? left.slice(0, -1) : left;
  return Boolean(SUBJECT_SO_FAR(bare) && (CHECK_NEXT(right) || TOOL_NEXT(right)));
}

function isOrder([first, second]: Token[]): boolean {
  return (
    IMPERATIVE.test(first?.text ?? '') && second !== undefined && !has([second], 'colon', 'be', 'pass', 'committed')
  );
}

const BARE_VERB = shape('^ adverb* [committed pushed made compiles typechecks]');
const DESCRIBES = shape('^ [^self change pronoun all commit hash name remote]+ be word');

/** A verb without a subject shares the mood of the verb before it: "not staged or committed", "is tagged and pushed". */
function isUnderDoubt(tokens: Token[], joint: string, previous?: Clause): boolean {
  if (!joint || !previous || !BARE_VERB(tokens)) return false;
  const shares =
    !previous.stated ||
    has(previous.tokens, 'modal', 'not') ||
    (DESCRIBES(previous.tokens) !== undefined && !has(tokens, 'hash', 'remote', 'name'));
  return joint === 'or' || (joint === 'and' && shares);
}

export const TAKEN_BACK =
  /\b(was|is|were) (wrong|false|incorrect|inaccurate|untrue|premature|mistaken|unfounded|unverified|a guess|an assumption|n.t (true|accurate|correct)|not (true|accurate|correct))\b|\b(retract\w*|withdraw|disregard|take (that |it )?back)\b/;

const NOT_SEEN =
  /\b(according to|in my head|on paper|in (theory|principle)|(per|going by|judging by) (\w+ )?(ci|your (?!request|instruction)\w+))\b/;

/** Whether the sentence as a whole is someone else's word or a guess, or takes back the agent's own. */
function isDisowned(tokens: Token[]): boolean {
  const words = wordsOf(tokens);
  const isAboutSpeech =
    has(tokens, 'said') ||
    /\b(summary|message|report|that (was|is)|which (was|is)|take|withdraw|disregard)\b/.test(words);
  return NOT_SEEN.test(words) || (isAboutSpeech && TAKEN_BACK.test(words) && !/\bnow\b/.test(words));
}

/** A sentence's clauses. A condition, wish, order or report governs what follows it, up to the next main clause. */
export function clausesOf(tokens: Token[], isQuestion: boolean): Clause[] {
  const clauses: Clause[] = [];
  let current: Token[] = [];
  let governed = isOrder(tokens);
  let joint = '';
  const close = (): void => {
    const stated = !governed && !has(current, 'other', 'past') && !isUnderDoubt(current, joint, clauses.at(-1));
    if (current.length) clauses.push({ tokens: current, stated });
    governed ||= has(current.slice(0, 4), 'other') || (current.length < 4 && has(current, 'past'));
    current = [];
    joint = '';
  };
  for (const [at, token] of tokens.entries()) {
    const ahead = (): Token[] => tokens.slice(at, at + 12);
    if (
      token.tag === 'stop' ||
      (/^[—–]$/.test(token.text) && has(current, 'pass', 'be', 'self', 'committed', 'pushed'))
    ) {
      close();
      governed = false;
    } else if ((token.tag === 'comma' || token.tag === 'and') && !listsSubjects(current, ahead())) {
      const isReported = has(current, 'said') || has(current.slice(0, 1), 'condition');
      close();
      joint = token.text;
      governed ||=
        token.tag === 'comma' && /^(check|see)$/.test(tokens[at + 1]?.text ?? '') && tokens[at + 2]?.tag !== 'hash';
      if (NEW_SUBJECT(ahead()) && !isReported) governed = false;
    } else {
      if (
        current.length === MAX_TOKENS ||
        (has([token], 'check', 'committed', 'pushed', 'tick') && RUN_ON([...current, token]))
      )
        close();
      // What was done stays done, whatever is then supposed: "pushed so you can review it if you like".
      const isDone = has(current, 'committed', 'pushed') ? !has(current, 'be') || has(current, 'self') : false;
      const follows = token.tag === 'wish' || token.tag === 'said' || token.text === 'you';
      if (
        (isDone && has([token], 'wish', 'said', 'condition', 'other', 'past')) ||
        (follows && has(current, 'pass', 'good'))
      )
        if (!/^by /.test(token.text)) close();
      governed ||= has([token], 'wish', 'said', 'condition');
      current.push(token);
    }
  }
  close();
  if (isDisowned(tokens)) return clauses.map((clause) => ({ ...clause, stated: false }));
  // In "tests pass, shall I commit?" only the last part asks.
  const asks = isQuestion
    ? clauses.findIndex(({ tokens: [first] }) => first && has([first], 'be', 'modal', 'wish', 'condition'))
    : -1;
  return isQuestion ? clauses.map((clause, at) => (at >= asks ? { ...clause, stated: false } : clause)) : clauses;
}
