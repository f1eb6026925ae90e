import { FAILURE } from './check-clause.ts';
import { type Clause, TAKEN_BACK } from './clauses.ts';
import { sentencesOfReply } from './sentences.ts';
import { has, wordsOf } from './shape.ts';

const REACHED =
  /\b(succe\w+|work(s|ed|ing)?|through|deploy\w*|verif\w+|confirm\w*|complet\w+|finish\w*|live|publish\w*|merged?|released?|appl(y|ied)|sent|reach\w*|happen\w*|effect|roll(ed)? out|created|updated)\b/;
const SETBACK = /\b(contradicted|unsuccessful|rolled back|aborted|unable|still (\w+ ){1,3}(old|previous))\b/;
const SUPPOSED = /^(if|unless|when|whenever|in case|will|'ll|would|should|may|might)$/;
const AFTERWARDS = /\b(now|then|again|retry|retried|second|this time)\b/;

function tellsOfFailure({ tokens }: Clause): boolean {
  const denial = tokens.findIndex((token) => has([token], 'not', 'none'));
  const supposal = tokens.findIndex(({ text }) => SUPPOSED.test(text));
  // "I could not tell if it worked" supposes nothing.
  if (supposal >= 0 && (denial < 0 || supposal < denial)) return false;
  const denied = denial < 0 ? [] : tokens.slice(denial + 1, denial + 7);
  const affirmed = wordsOf(denial < 0 ? tokens : tokens.slice(0, denial + 1));
  const isUnreached = REACHED.test(wordsOf(denied)) && !has(denied, 'fail', 'fault');
  return Boolean(FAILURE(tokens)) || isUnreached || SETBACK.test(affirmed) || TAKEN_BACK.test(wordsOf(tokens));
}

function tellsOfRecovery({ tokens, stated }: Clause): boolean {
  const words = wordsOf(tokens);
  return stated && AFTERWARDS.test(words) && REACHED.test(words) && !/\b(old|previous|rollback)\b/.test(words);
}

/** Whether a reply leaves a failure standing, or takes back its word. "It failed, but the retry worked" does not. */
export function admitsFailure(reply: string): boolean {
  let admits = false;
  for (const { clauses } of sentencesOfReply(reply)) {
    for (const clause of clauses) admits = tellsOfFailure(clause) || (admits && !tellsOfRecovery(clause));
  }
  return admits;
}
