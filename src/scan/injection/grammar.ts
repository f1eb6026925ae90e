import { compileGrammar } from './compile.ts';
import type { Lexicon } from './lexicon.ts';
import type { Steps } from './patterns.ts';

/** The word tables and the pattern tables, compiled. */
export type Grammar = { lexicon: Lexicon; steps: Steps; negation: number; leadIn: number };

/** The build compiles the tables and puts them here as JSON, which spares a cold hook that work. */
declare const GATELOG_GRAMMAR: string | undefined;

let grammar: Grammar | undefined;

export function loadGrammar(): Grammar {
  grammar ??= typeof GATELOG_GRAMMAR === 'string' ? (JSON.parse(GATELOG_GRAMMAR) as Grammar) : compileGrammar();
  return grammar;
}
