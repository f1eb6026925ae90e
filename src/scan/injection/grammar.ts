import { Lexicon, type Term } from './lexicon.ts';
import { compilePatterns, type Step } from './patterns.ts';
import { ACTIONS } from './signs/actions.ts';
import { AUTHORITY } from './signs/authority.ts';
import { PRESSURE } from './signs/pressure.ts';
import { REPLIES } from './signs/replies.ts';
import { TASKS } from './signs/tasks.ts';
import { ENGLISH } from './words/english.ts';
import { LATIN_SCRIPT } from './words/latin-script.ts';
import { OTHER_SCRIPTS } from './words/other-scripts.ts';

/** The word tables and the pattern tables, compiled. */
export type Grammar = { lexicon: Lexicon; steps: Step[]; negation: Term; leadIn: Term };

const OTHER_SCRIPT = /[\u0370-\u0e7f\u3040-\ud7a3]/;
let grammar: Grammar | undefined;
let hasOtherScripts = false;

/** Compiles on first use, and the words of other scripts only once a text holds any. */
export function grammarFor(text: string): Grammar {
  grammar ??= compile();
  if (!hasOtherScripts && OTHER_SCRIPT.test(text)) {
    for (const table of OTHER_SCRIPTS) grammar.lexicon.add(table);
    hasOtherScripts = true;
  }
  return grammar;
}

function compile(): Grammar {
  const lexicon = new Lexicon();
  for (const table of [ENGLISH, ...LATIN_SCRIPT]) lexicon.add(table);
  const steps = compilePatterns([AUTHORITY, TASKS, REPLIES, ACTIONS, PRESSURE], lexicon);
  return { lexicon, steps, negation: lexicon.term('@not'), leadIn: lexicon.term('@leadIn') };
}
