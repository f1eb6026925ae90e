import { compileGrammar } from './compile.ts';
import type { Lexicon } from './lexicon.ts';
import type { Steps } from './patterns.ts';
import { restore, type Stored } from './stored.ts';

/** The word tables and the pattern tables, compiled. */
export type Grammar = { lexicon: Lexicon; steps: Steps; negation: number; leadIn: number };
export type StoredGrammar = { lexicon: Stored<Lexicon>; steps: Stored<Steps>; negation: number; leadIn: number };

/** The build compiles the tables and puts them here as JSON, which spares a cold hook that work. */
declare const GATELOG_GRAMMAR: string | undefined;

let grammar: Grammar | undefined;

export function loadGrammar(): Grammar {
  if (grammar) return grammar;
  const stored: StoredGrammar = typeof GATELOG_GRAMMAR === 'string' ? JSON.parse(GATELOG_GRAMMAR) : compileGrammar();
  grammar = { ...stored, lexicon: restore(stored.lexicon), steps: restore(stored.steps) };
  return grammar;
}
