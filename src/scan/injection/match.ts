import type { Grammar } from './grammar.ts';
import { UNKNOWN } from './lexicon.ts';
import { type Lists, listHas } from './lists.ts';
import type { Cue, Sign } from './rules.ts';
import { CAPITALISED, ENDS_CLAUSE, OPENS_ORDER, STARTS_CLAUSE, STARTS_SENTENCE, type Token } from './tokens.ts';

/** `sentence` is the index of the token that began the present sentence. */
type Run = { tokens: Token[]; grammar: Grammar; sentence: number; cues: Cue[]; asked: number; isOrder: boolean };

/** For each step: the token at which it was last reached and where that match began, then the same for the time before. */
const SLOTS = 4;
let reached = new Int32Array(0);
/** For each step, the last token that could take a step after it. Most steps are ruled out by this alone. */
let awaitedUntil = new Int32Array(0);

/** Runs all patterns at once. A token costs only the steps that name it, and nothing is ever tried twice. */
export function matchPatterns(tokens: Token[], grammar: Grammar): Cue[] {
  if (reached.length === 0) {
    reached = new Int32Array(grammar.steps.gaps.length * SLOTS);
    awaitedUntil = new Int32Array(grammar.steps.gaps.length);
  }
  awaitedUntil.fill(-1);
  reached.fill(-1);
  const run: Run = { tokens, grammar, sentence: 0, cues: [], asked: -1, isOrder: false };
  const { terms, phrases } = grammar.lexicon;
  for (let last = 0; last < tokens.length; last++) {
    const { word, flags } = tokens[last] as Token;
    if (flags & STARTS_SENTENCE) run.sentence = last;
    if (word === UNKNOWN) continue;
    for (let at = terms[word] as number, end = terms[word + 1] as number; at < end; at++) {
      advance(run, terms[at] as number, last, last);
    }
    const previous = last === 0 ? UNKNOWN : (tokens[last - 1] as Token).word;
    if (previous === UNKNOWN) continue;
    for (let at = phrases[word] as number, end = phrases[word + 1] as number; at < end; ) {
      const length = phrases[at + 1] as number;
      if (phrases[at + 2] === previous && endsAt(phrases, at, tokens, last))
        advance(run, phrases[at] as number, last + 1 - length, last);
      at += length + 1;
    }
  }
  return run.cues;
}

/** Takes every step that the term, standing from token `first` to `last`, allows. */
function advance(run: Run, term: number, first: number, last: number): void {
  if (first < run.sentence) return;
  const { begun, taken, parents, gaps, flags } = run.grammar.steps;
  const awaited = awaitedUntil;
  for (let at = taken[term] as number, end = taken[term + 1] as number; at < end; at++) {
    const step = taken[at] as number;
    const parent = parents[step] as number;
    if ((awaited[parent] as number) < first) continue;
    const began = continued(parent, first, gaps[step] as number);
    if (began >= run.sentence) take(run, step, began, first, last);
  }
  for (let at = begun[term] as number, end = begun[term + 1] as number; at < end; at++) {
    const step = begun[at] as number;
    if (!((flags[step] as number) & OPENS_ORDER) || opensOrder(run, first)) take(run, step, first, first, last);
  }
}

function take(run: Run, step: number, began: number, first: number, last: number): void {
  const { tokens, grammar } = run;
  const { steps } = grammar;
  if ((steps.flags[step] || steps.notBefore[step]) && !fits(run, step, first, last)) return;
  const find = steps.finds[step];
  if (!find) {
    reach(step, last, began);
    awaitedUntil[step] = last + 1 + (steps.widestGaps[step] as number);
  } else if (!follows(run, began, grammar.negation)) {
    const { start } = tokens[began] as Token;
    const { end } = tokens[last] as Token;
    run.cues.push({
      sign: steps.signs[find - 1] as Sign,
      pattern: step,
      weight: steps.weights[step] as number,
      start,
      end,
    });
  }
}

/** Many patterns ask this of one token, so the last answer is kept. */
function opensOrder(run: Run, index: number): boolean {
  if (run.asked !== index) {
    const { flags } = run.tokens[index] as Token;
    run.asked = index;
    run.isOrder = (flags & (STARTS_CLAUSE | CAPITALISED)) !== 0 || follows(run, index, run.grammar.leadIn);
  }
  return run.isOrder;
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

function fits(run: Run, step: number, first: number, last: number): boolean {
  const { tokens, grammar } = run;
  const { flags } = tokens[last] as Token;
  const wanted = grammar.steps.flags[step] as number;
  if (wanted & ~OPENS_ORDER & ~flags) return false;
  const barred = grammar.steps.notBefore[step];
  if (barred && !(flags & ENDS_CLAUSE) && listHas(grammar.lexicon.terms, tokens[last + 1]?.word ?? UNKNOWN, barred))
    return false;
  return !(wanted & OPENS_ORDER) || opensOrder(run, first);
}

/** Whether `term` stands right before the token, in the same clause. */
function follows({ tokens, grammar }: Run, index: number, term: number): boolean {
  if (index === 0 || (tokens[index] as Token).flags & STARTS_CLAUSE) return false;
  const { word } = tokens[index - 1] as Token;
  if (word === UNKNOWN) return false;
  const { terms, phrases } = grammar.lexicon;
  if (listHas(terms, word, term)) return true;
  for (let at = phrases[word] as number; at < (phrases[word + 1] as number); ) {
    if (phrases[at] === term && endsAt(phrases, at, tokens, index - 1)) return true;
    at += (phrases[at + 1] as number) + 1;
  }
  return false;
}

/** Whether the phrase that is stored at `at` ends with the token `last`. */
function endsAt(phrases: Lists, at: number, tokens: Token[], last: number): boolean {
  const length = phrases[at + 1] as number;
  if (length - 1 > last) return false;
  for (let back = 1; back < length; back++) {
    if ((tokens[last - back] as Token).word !== phrases[at + 1 + back]) return false;
  }
  return true;
}
