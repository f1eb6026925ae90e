import type { Line } from './layout.ts';
import type { Token } from './lexicon.ts';
import { has, wordsOf } from './shape.ts';

/** A heading or lead-in, which colours the lines under it. */
export interface Frame {
  line: Line;
  tokens: Token[];
  /** What follows is a plan, an example or someone else's word. */
  mutes: boolean;
}

const NOT_YET =
  /\b(next steps?|next:|to-?dos?|to do|remaining|still to|left to|follow-?ups?|requirements?|definition of done|done when|suggested|proposed|template|examples?|sample|usage|how to|instructions?|steps to|history|prerequisites?|before merg\w+|draft|rules|conventions)\b/i;

export function frameOf(line: Line, tokens: Token[]): Frame | undefined {
  if (line.role !== 'heading' && !line.text.endsWith(':')) return undefined;
  const isTestPlan = /^test plan:?$/i.test(line.text);
  const isOwnWord = has(tokens, 'self') && has(tokens, 'ran');
  const isUnstated = has(tokens, 'wish', 'condition', 'said', 'other', 'past', 'modal') && !isOwnWord;
  const words = line.role === 'heading' ? line.text : wordsOf(tokens).replace(' :', ':');
  return { line, tokens, mutes: !isTestPlan && (isUnstated || NOT_YET.test(words)) };
}

/** A heading reaches to the next heading; a lead-in over the list that follows it, or else over one line. */
export function reaches(frame: Frame, line: Line, distance: number): boolean {
  if (line.role === 'heading') return false;
  if (frame.line.role === 'item') return line.indent > frame.line.indent;
  return line.role === 'item' || distance === 1;
}

/** Whether a sentence opens with a label such as "TODO:" or "Expected:". */
export function hasMutingLabel(sentence: string): boolean {
  const label = /^[^:`]{1,30}:/.exec(sentence)?.[0];
  return label !== undefined && NOT_YET.test(label) && !/\d/.test(label);
}
