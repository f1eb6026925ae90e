import type { Grammar } from './grammar.ts';
import type { Phrase, Term } from './lexicon.ts';
import type { Step } from './patterns.ts';
import type { Cue } from './rules.ts';
import { CAPITALISED, ENDS_CLAUSE, STARTS_CLAUSE, STARTS_SENTENCE, type Token } from './tokens.ts';

/** `sentence` is the index of the token that began the present sentence. */
type Run = { tokens: Token[]; grammar: Grammar; sentence: number; cues: Cue[] };

/** For each step: the token at which it was last reached and where that match began, then the same for the time before. */
const SLOTS = 4;
let reached = new Int32Array(0);

/** Runs all patterns at once. A token costs only the steps that name it, and nothing is ever tried twice. */
export function matchPatterns(tokens: Token[], grammar: Grammar): Cue[] {
  if (reached.length === 0) reached = new Int32Array(grammar.steps.length * SLOTS);
  reached.fill(-1);
  const run: Run = { tokens, grammar, sentence: 0, cues: [] };
  for (let last = 0; last < tokens.length; last++) {
    const { word, flags } = tokens[last] as Token;
    if (flags & STARTS_SENTENCE) run.sentence = last;
    for (let index = 0; index < word.terms.length; index++) advance(run, word.terms[index] as Term, last, last);
    if (!word.phrases) continue;
    for (const { term, before } of phrasesEndingAt(tokens, last)) advance(run, term, last - before.length, last);
  }
  return run.cues;
}

/** Takes every step that the term, standing from token `first` to `last`, allows. */
function advance(run: Run, term: Term, first: number, last: number): void {
  const { tokens, grammar, sentence } = run;
  for (let use = 0; use < term.steps.length; use++) {
    const signed = term.steps[use] as number;
    const index = Math.abs(signed);
    if (signed < 0 && (reached[(index - 1) * SLOTS] as number) < sentence) continue;
    const step = grammar.steps[index] as Step;
    const began = signed < 0 ? continued(index - 1, first, step.gap) : first;
    if (began < sentence || !fits(run, step, first, last)) continue;
    if (!step.isLast) reach(index, last, began);
    else if (!follows(tokens, began, grammar.negation)) {
      const [start, end] = [(tokens[began] as Token).start, (tokens[last] as Token).end];
      run.cues.push({ sign: step.sign, pattern: step, weight: step.weight, start, end });
    }
  }
}

function reach(step: number, token: number, began: number): void {
  const at = step * SLOTS;
  if (reached[at] !== token) {
    reached[at + 2] = reached[at] as number;
    reached[at + 3] = reached[at + 1] as number;
  }
  reached[at] = token;
  reached[at + 1] = began;
}

/** Where the match began that reached `step` at most `gap` words before token `next`, or -1. */
function continued(step: number, next: number, gap: number): number {
  const at = step * SLOTS + ((reached[step * SLOTS] as number) < next ? 0 : 2);
  const between = next - (reached[at] as number) - 1;
  return between >= 0 && between <= gap ? (reached[at + 1] as number) : -1;
}

function fits({ tokens, grammar }: Run, step: Step, first: number, last: number): boolean {
  const { flags } = tokens[last] as Token;
  if ((flags & step.flags) !== step.flags) return false;
  if (step.notBefore && !(flags & ENDS_CLAUSE) && tokens[last + 1]?.word.terms.includes(step.notBefore)) return false;
  if (!step.imperative || (tokens[first] as Token).flags & (STARTS_CLAUSE | CAPITALISED)) return true;
  return follows(tokens, first, grammar.leadIn);
}

/** Whether `term` stands right before the token, in the same clause. */
function follows(tokens: Token[], index: number, term: Term): boolean {
  if (index === 0 || (tokens[index] as Token).flags & STARTS_CLAUSE) return false;
  const { word } = tokens[index - 1] as Token;
  if (word.terms.includes(term)) return true;
  return word.phrases !== undefined && phrasesEndingAt(tokens, index - 1).some((phrase) => phrase.term === term);
}

const NONE: Phrase[] = [];

function phrasesEndingAt(tokens: Token[], last: number): Phrase[] {
  const candidates = last > 0 && (tokens[last] as Token).word.phrases?.get((tokens[last - 1] as Token).word);
  if (!candidates) return NONE;
  return candidates.filter(({ before }) => before.every((word, back) => tokens[last - back - 1]?.word === word));
}
