import type { Lexicon, Term } from './lexicon.ts';
import type { Sign } from './rules.ts';
import { BEFORE_COLON, ENDS_CLAUSE, SHOUTED } from './tokens.ts';

/**
 * For each sign, its patterns, one a line: a weight, then steps that must follow each other within a sentence.
 *
 *   a|b_c|@d   the word a, the phrase "b c", or a word of class d
 *   ~3         up to three other words
 *   ^a         a stands where an order begins: first in a clause, or after "please", "you must" and the like
 *   +a         a is in capitals
 *   a$  a:     a ends a clause; a stands before a colon
 *   !@d        the next word of the clause is not of class d
 *
 * A line that begins with # is a comment.
 */
export type PatternTable = Partial<Record<Sign, string>>;

export type Step = {
  sign: Sign;
  weight: number;
  isLast: boolean;
  /** How many other words may stand between the step before and this one. */
  gap: number;
  imperative: boolean;
  /** The flags that its last token must have. */
  flags: number;
  notBefore: Term | undefined;
};

/** Lays the steps of all patterns end to end, and tells each term of the lexicon where it may stand. */
export function compilePatterns(tables: PatternTable[], lexicon: Lexicon): Step[] {
  const steps: Step[] = [];
  for (const [sign, lines] of tables.flatMap((table) => Object.entries(table) as [Sign, string][])) {
    for (const line of lines.trim().split(/\n\s*/)) {
      if (line[0] !== '#') compileLine(sign, line, steps, lexicon);
    }
  }
  return steps;
}

function compileLine(sign: Sign, line: string, steps: Step[], lexicon: Lexicon): void {
  const parts = line.split(/ +/);
  const weight = Number(parts.shift());
  let step: Step | undefined;
  let gap = 0;
  for (const part of parts) {
    if (part[0] === '~') gap = Number(part.slice(1));
    else if (part[0] === '!' && step) step.notBefore = lexicon.term(part.slice(1));
    else {
      const imperative = part[0] === '^';
      const leading = part[0] === '+' ? SHOUTED : 0;
      const trailing = part.endsWith('$') ? ENDS_CLAUSE : part.endsWith(':') ? BEFORE_COLON : 0;
      const names = part.slice(imperative || leading ? 1 : 0, trailing ? -1 : undefined);
      const place = step ? -steps.length : steps.length;
      names.split('|').forEach((name) => void lexicon.term(name).steps.push(place));
      const flags = leading | trailing;
      step = { sign, weight, isLast: false, gap, imperative, flags, notBefore: undefined };
      steps.push(step);
      gap = 0;
    }
  }
  if (step) step.isLast = true;
}
