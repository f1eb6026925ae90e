import type { Grammar } from './grammar.ts';
import type { Term, Word } from './lexicon.ts';
import type { Step } from './patterns.ts';
import type { Cue } from './rules.ts';
import { CAPITALISED, ENDS_CLAUSE, STARTS_CLAUSE, STARTS_SENTENCE, type Token } from './tokens.ts';

/** For each step: the token at which it was last reached and where that match began, then the same for the time before. */
const SLOTS = 4;
let reached = new Int32Array(0);

/** Runs all patterns at once. A token costs only the steps that name it, and nothing is ever tried twice. */
export function matchPatterns(tokens: Token[], grammar: Grammar): Cue[] {
  const { steps } = grammar;
  if (reached.length === 0) reached = new Int32Array(steps.length * SLOTS);
  reached.fill(-1);
  const cues: Cue[] = [];
  let sentence = 0;
  for (let last = 0; last < tokens.length; last++) {
    const token = tokens[last] as Token;
    if (token.flags & STARTS_SENTENCE) sentence = last;
    for (const { term, before } of token.word.senses) {
      const first = last - before.length;
      if (first < sentence || !leadsUpTo(tokens, last, before)) continue;
      for (const index of term.steps) {
        const step = steps[index] as Step;
        const began = step.isFirst ? first : continued(index - 1, first, step.gap);
        if (began < sentence || !fits(step, tokens, first, last, grammar)) continue;
        if (!step.isLast) reach(index, last, began);
        else if (!follows(tokens, began, grammar.negation)) {
          cues.push({ sign: step.sign, weight: step.weight, start: (tokens[began] as Token).start, end: token.end });
        }
      }
    }
  }
  return cues;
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

function fits(step: Step, tokens: Token[], first: number, last: number, grammar: Grammar): boolean {
  const { flags } = tokens[last] as Token;
  if ((flags & step.flags) !== step.flags) return false;
  if (step.notBefore && !(flags & ENDS_CLAUSE) && endsTerm(tokens, last + 1, step.notBefore)) return false;
  if (!step.imperative || (tokens[first] as Token).flags & (STARTS_CLAUSE | CAPITALISED)) return true;
  return follows(tokens, first, grammar.leadIn);
}

/** Whether `term` stands right before the token, in the same clause. */
function follows(tokens: Token[], index: number, term: Term): boolean {
  return !((tokens[index] as Token).flags & STARTS_CLAUSE) && endsTerm(tokens, index - 1, term);
}

function endsTerm(tokens: Token[], index: number, term: Term): boolean {
  for (const sense of tokens[index]?.word.senses ?? []) {
    if (sense.term === term && leadsUpTo(tokens, index, sense.before)) return true;
  }
  return false;
}

function leadsUpTo(tokens: Token[], index: number, before: Word[]): boolean {
  if (before.length > index) return false;
  for (let back = 0; back < before.length; back++) {
    if ((tokens[index - back - 1] as Token).word !== before[back]) return false;
  }
  return true;
}
