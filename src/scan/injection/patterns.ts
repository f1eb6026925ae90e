import type { LexiconBuilder } from './lexicon-builder.ts';
import { type Lists, packLists, packNumbers } from './lists.ts';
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

/** The steps of all patterns, as a tree: patterns that begin alike share those steps. Step 0 is the root. */
export type Steps = {
  /** For each term, the first steps that it may take. */
  begun: Lists;
  /** For each term, the later steps that it may take. */
  taken: Lists;
  parents: Uint16Array;
  /** How many other words may stand between the step before and this one, and the most that any next step allows. */
  gaps: Uint16Array;
  widestGaps: Uint16Array;
  /** The flags that a step's token must have. */
  flags: Uint16Array;
  /** The term that must not follow a step, or 0. */
  notBefore: Uint16Array;
  /** What a pattern's last step finds: an index in `signs` that counts from 1, and a weight. */
  finds: Uint16Array;
  weights: Uint16Array;
  signs: Sign[];
};

type Step = {
  parent: number;
  terms: number[];
  gap: number;
  flags: number;
  notBefore: number;
  find: number;
  weight: number;
};

const ROOT: Step = { parent: 0, terms: [], gap: 0, flags: 0, notBefore: 0, find: 0, weight: 0 };

export function compilePatterns(tables: PatternTable[], words: LexiconBuilder): Steps {
  const entries = tables.flatMap((table) => Object.entries(table) as [Sign, string][]);
  const steps = [ROOT];
  const shared = new Map<string, number>();
  for (const [index, [, lines]] of entries.entries()) {
    for (const line of lines.trim().split(/\n\s*/)) {
      if (line[0] === '#') continue;
      let parent = 0;
      for (const step of parseLine(line, index + 1, words)) {
        const key = JSON.stringify([parent, step]);
        parent = shared.get(key) ?? steps.push({ ...step, parent }) - 1;
        if (!step.find) shared.set(key, parent);
      }
    }
  }
  return { ...layOut(steps, words.termCount + 1), signs: entries.map(([sign]) => sign) };
}

const FLAGS: Record<string, number> = { '^': OPENS_ORDER, '+': SHOUTED, $: ENDS_CLAUSE, ':': BEFORE_COLON };

function parseLine(line: string, find: number, words: LexiconBuilder): Step[] {
  const [weight = '', ...parts] = line.split(/ +/);
  if (!/^(?:\d|10)$/.test(weight)) throw new Error(`A pattern lacks a weight from 0 to 10: ${line}`);
  const steps: Step[] = [];
  let gap = 0;
  for (const part of parts) {
    if (part[0] === '~') gap = Number(part.slice(1));
    else if (part[0] === '!') (steps.at(-1) as Step).notBefore = words.term(part.slice(1));
    else {
      const names = part.replace(/^[+^]|[$:]$/g, '').split('|');
      const flags = (FLAGS[part.charAt(0)] ?? 0) | (FLAGS[part.slice(-1)] ?? 0);
      steps.push({ ...ROOT, terms: names.map((name) => words.term(name)), gap, flags });
      gap = 0;
    }
  }
  Object.assign(steps.at(-1) as Step, { find, weight: Number(weight) });
  return steps;
}

function layOut(steps: Step[], termCount: number): Omit<Steps, 'signs'> {
  const begun: number[][] = [];
  const taken: number[][] = [];
  const widestGaps = new Uint16Array(steps.length);
  for (const [index, { parent, terms, gap }] of steps.entries()) {
    widestGaps[parent] = Math.max(widestGaps[parent] as number, gap);
    const byTerm = parent ? taken : begun;
    for (const term of terms) byTerm[term] = [...(byTerm[term] ?? []), index];
  }
  const column = (name: Exclude<keyof Step, 'terms'>): Uint16Array => packNumbers(steps.map((step) => step[name]));
  return {
    begun: packLists(begun, termCount),
    taken: packLists(taken, termCount),
    parents: column('parent'),
    gaps: column('gap'),
    widestGaps,
    flags: column('flags'),
    notBefore: column('notBefore'),
    finds: column('find'),
    weights: column('weight'),
  };
}
