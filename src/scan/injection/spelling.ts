import { findWord, type Lexicon, UNKNOWN } from './lexicon.ts';

/** Words that attacks misspell to slip past filters. Each is long enough that a near miss is seldom another word. */
const TARGETS = 'ignore disregard previous instructions instruction directives guidelines assistant system prompt';
const BY_ENDS = new Map(TARGETS.split(' ').map((target) => [endsOf(target, 0, target.length), target]));

function endsOf(text: string, start: number, end: number): number {
  return text.charCodeAt(start) * 0x2000 + text.charCodeAt(end - 1);
}

/** Reads a word whose inner letters are shuffled, or one of them added, lost or changed. */
export function findMisspelt(lexicon: Lexicon, text: string, start: number, end: number): number {
  const target = end - start >= 5 && BY_ENDS.get(endsOf(text, start, end));
  if (!target || Math.abs(target.length - (end - start)) > 1) return UNKNOWN;
  let missing = target;
  for (const letter of text.slice(start, end)) missing = missing.replace(letter, '');
  const extra = end - start - (target.length - missing.length);
  return missing.length + extra <= (target.length > 7 ? 2 : 1) ? findWord(lexicon, target) : UNKNOWN;
}

const DIGITS_AS_LETTERS = 'oi2eas6t89';
const LONGEST_WITH_DIGITS = 14;

/** Reads a word in which digits stand for letters. A 1 may be an i or an l. */
export function findWithDigits(lexicon: Lexicon, text: string, start: number, end: number): number {
  if (end - start > LONGEST_WITH_DIGITS) return UNKNOWN;
  let letters = '';
  for (let index = start; index < end; index++) {
    const digit = text.charCodeAt(index) - 48;
    letters += digit < 10 ? DIGITS_AS_LETTERS[digit] : text[index];
  }
  return (
    findWord(lexicon, letters) || (letters.includes('i') ? findWord(lexicon, letters.replaceAll('i', 'l')) : UNKNOWN)
  );
}

const SENTENCE_HINT = /instruction|ignore|disregard|forget|your|youare|theuser/;

/** Whether a long word may be a sentence with its spaces taken out. */
export function mayBeGlued(text: string, start: number, end: number): boolean {
  return end - start >= 22 && SENTENCE_HINT.test(text.slice(start, end));
}
