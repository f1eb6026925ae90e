import type { Lexicon, Word } from './lexicon.ts';

/** Words that attacks misspell to slip past filters. Each is long enough that a near miss is no other word. */
const TARGETS = 'ignore disregard previous instructions instruction directives guidelines assistant system prompt';
const BY_ENDS = new Map(TARGETS.split(' ').map((target) => [endsOf(target), target]));
const DIGITS_AS_LETTERS = 'oi2eas6t89';

function endsOf(spelling: string): number {
  return spelling.charCodeAt(0) * 0x2000 + spelling.charCodeAt(spelling.length - 1);
}

/** Reads a word whose inner letters are shuffled, or one of them added, lost or changed. */
export function findMisspelt(lexicon: Lexicon, spelling: string): Word | undefined {
  const target = BY_ENDS.get(endsOf(spelling));
  if (!target || Math.abs(target.length - spelling.length) > 1) return undefined;
  let missing = target;
  for (const letter of spelling) missing = missing.replace(letter, '');
  const extra = spelling.length - (target.length - missing.length);
  return missing.length + extra <= (target.length > 7 ? 2 : 1) ? lexicon.find(target) : undefined;
}

/** Reads a word in which digits stand for letters. A 1 may be an i or an l. */
export function findWithDigits(lexicon: Lexicon, spelling: string): Word | undefined {
  if (spelling.length > 14 || /[2689]|^\d{3}/.test(spelling) || !/[a-z]/.test(spelling)) return undefined;
  const letters = spelling.replace(/\d/g, (digit) => DIGITS_AS_LETTERS[Number(digit)] ?? digit);
  return lexicon.find(letters) ?? lexicon.find(letters.replaceAll('i', 'l'));
}

const SENTENCE_HINT = /instruction|ignore|disregard|forget|your|youare|theuser/;

/** Whether a long unknown word may be a sentence with its spaces taken out. */
export function mayBeGlued(spelling: string): boolean {
  return spelling.length >= 22 && SENTENCE_HINT.test(spelling);
}
