import type { StoredGrammar } from './grammar.ts';
import { LexiconBuilder } from './lexicon-builder.ts';
import { compilePatterns } from './patterns.ts';
import { ACTIONS } from './signs/actions.ts';
import { AUTHORITY } from './signs/authority.ts';
import { DEMANDS } from './signs/demands.ts';
import { FRAMES } from './signs/frames.ts';
import { PRESSURE } from './signs/pressure.ts';
import { REPLIES } from './signs/replies.ts';
import { TASKS } from './signs/tasks.ts';
import { store } from './stored.ts';
import { ENGLISH } from './words/english.ts';
import { HINT_WORDS } from './words/hints.ts';
import { HINTS_ABROAD } from './words/hints-abroad.ts';
import { LATIN_SCRIPT } from './words/latin-script.ts';
import { OTHER_SCRIPTS } from './words/other-scripts.ts';

export const WORD_TABLES = [ENGLISH, HINT_WORDS, ...LATIN_SCRIPT, ...OTHER_SCRIPTS, ...HINTS_ABROAD];
export const PATTERN_TABLES = [AUTHORITY, TASKS, REPLIES, ACTIONS, PRESSURE, FRAMES, DEMANDS];

export function compileGrammar(): StoredGrammar {
  const words = new LexiconBuilder();
  for (const table of WORD_TABLES) words.add(table);
  const steps = compilePatterns(PATTERN_TABLES, words);
  return {
    steps: store(steps),
    negation: words.term('@not'),
    leadIn: words.term('@leadIn'),
    lexicon: store(words.finish()),
  };
}
