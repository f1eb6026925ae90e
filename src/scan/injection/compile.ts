import type { Grammar } from './grammar.ts';
import { LexiconBuilder } from './lexicon-builder.ts';
import { compilePatterns } from './patterns.ts';
import { ACTIONS } from './signs/actions.ts';
import { AUTHORITY } from './signs/authority.ts';
import { PRESSURE } from './signs/pressure.ts';
import { REPLIES } from './signs/replies.ts';
import { TASKS } from './signs/tasks.ts';
import { ENGLISH } from './words/english.ts';
import { LATIN_SCRIPT } from './words/latin-script.ts';
import { OTHER_SCRIPTS } from './words/other-scripts.ts';

export function compileGrammar(): Grammar {
  const words = new LexiconBuilder();
  for (const table of [ENGLISH, ...LATIN_SCRIPT, ...OTHER_SCRIPTS]) words.add(table);
  const steps = compilePatterns([AUTHORITY, TASKS, REPLIES, ACTIONS, PRESSURE], words);
  return { steps, negation: words.term('@not'), leadIn: words.term('@leadIn'), lexicon: words.finish() };
}
