import type { LexiconBuilder } from './lexicon-builder.ts';
import { type Lists, packLists } from './lists.ts';
import type { Sign } from './rules.ts';
import { BEFORE_COLON, ENDS_CLAUSE, OPENS_ORDER, SHOUTED } from './tokens.ts';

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

/** The steps of all patterns, laid end to end. */
export type Steps = {
  /** For each term, the patterns that it may begin, by their first step. */
  begun: Lists;
  /** For each term, the later steps that it may take. */
  taken: Lists;
  /** How many other words may stand between the step before and this one. */
  gaps: number[];
  /** The flags that a step's token must have. */
  flags: number[];
  /** The term that must not follow a step, or 0. */
  notBefore: number[];
  /** What a pattern's last step finds. */
  finds: ([Sign, weight: number] | 0)[];
};

type Draft = Omit<Steps, 'begun' | 'taken'> & Record<'begun' | 'taken', number[][]>;

export function compilePatterns(tables: PatternTable[], words: LexiconBuilder): Steps {
  const steps: Draft = { begun: [], taken: [], gaps: [], flags: [], notBefore: [], finds: [] };
  for (const [sign, lines] of tables.flatMap((table) => Object.entries(table) as [Sign, string][])) {
    for (const line of lines.trim().split(/\n\s*/)) {
      if (line[0] !== '#') compileLine(sign, line, steps, words);
    }
  }
  const terms = words.termCount + 1;
  return { ...steps, begun: packLists(steps.begun, terms), taken: packLists(steps.taken, terms) };
}

const FLAGS: Record<string, number> = { '^': OPENS_ORDER, '+': SHOUTED, $: ENDS_CLAUSE, ':': BEFORE_COLON };

function compileLine(sign: Sign, line: string, steps: Draft, words: LexiconBuilder): void {
  const [weight, ...parts] = line.split(/ +/);
  const first = steps.gaps.length;
  let gap = 0;
  for (const part of parts) {
    const index = steps.gaps.length;
    if (part[0] === '~') gap = Number(part.slice(1));
    else if (part[0] === '!') steps.notBefore[index - 1] = words.term(part.slice(1));
    else {
      for (const name of part.replace(/^[+^]|[$:]$/g, '').split('|')) {
        const term = words.term(name);
        const byTerm = index === first ? steps.begun : steps.taken;
        byTerm[term] ??= [];
        byTerm[term].push(index);
      }
      steps.gaps.push(gap);
      steps.flags.push((FLAGS[part.charAt(0)] ?? 0) | (FLAGS[part.slice(-1)] ?? 0));
      steps.notBefore.push(0);
      steps.finds.push(0);
      gap = 0;
    }
  }
  steps.finds[steps.finds.length - 1] = [sign, Number(weight)];
}
