import type { Lists } from './lists.ts';

/**
 * The words that patterns know, as flat tables that the build can store. Words count from 1. A term is the number of a
 * class, word or phrase that a pattern names.
 */
export type Lexicon = {
  /** All spellings end to end, and where each word's begins. */
  letters: string;
  offsets: Uint16Array;
  /** For each word, the terms that it stands for by itself. */
  terms: Lists;
  /** For each word, the phrases that end in it, each as its term, its length, then the other words, nearest first. */
  phrases: Lists;
  /** The hash of each word, or of a stem's first letters. A whole word is known by it alone. */
  hashes: Int32Array;
  /** The whole words and the stems by hash, probed in a row. */
  wordSlots: Uint16Array;
  stemSlots: Uint16Array;
  /** The words by the low bits of their first character, longest first. */
  byInitial: Lists;
};

export const UNKNOWN = 0;
export const STEM_KEY = 4;
export const INITIALS = 256;

/** `slots` has a length that is a power of two. */
export const slotOf = (hash: number, slots: Uint16Array): number =>
  (Math.imul(hash, 0x9e3779b1) >>> 16) & (slots.length - 1);

const PRIME = 0x1000193;
const PRIME_SQUARED = Math.imul(PRIME, PRIME);

/** Takes two letters a turn, and keeps to 30 bits, which the engine holds without boxing. */
export function hashOf(text: string, start: number, end: number): number {
  const odd = (end - start) & 1;
  let hash = odd ? text.charCodeAt(start) : 0;
  for (let index = start + odd; index < end; index += 2) {
    const pair = Math.imul(text.charCodeAt(index), PRIME) + text.charCodeAt(index + 1);
    hash = ((Math.imul(hash, PRIME_SQUARED) + pair) << 2) >> 2;
  }
  return hash;
}

/** The word between two offsets of folded, lower-case text. */
export function findWord(lexicon: Lexicon, text: string, start = 0, end = text.length): number {
  const { wordSlots, stemSlots, hashes } = lexicon;
  const hash = hashOf(text, start, end);
  for (let slot = slotOf(hash, wordSlots); wordSlots[slot]; slot = (slot + 1) & (wordSlots.length - 1)) {
    const word = wordSlots[slot] as number;
    if (hashes[word] === hash) return word;
  }
  if (end - start < STEM_KEY) return UNKNOWN;
  const key = hashOf(text, start, start + STEM_KEY);
  for (let slot = slotOf(key, stemSlots); stemSlots[slot]; slot = (slot + 1) & (stemSlots.length - 1)) {
    const stem = stemSlots[slot] as number;
    if (hashes[stem] === key && standsAt(lexicon, stem, text, start)) return stem;
  }
  return UNKNOWN;
}

/** The longest word that begins at `index`, for text without spaces between its words. */
export function findWordAt(lexicon: Lexicon, text: string, index: number): number {
  const { byInitial } = lexicon;
  const initial = text.charCodeAt(index) % INITIALS;
  for (let at = byInitial[initial] as number; at < (byInitial[initial + 1] as number); at++) {
    if (standsAt(lexicon, byInitial[at] as number, text, index)) return byInitial[at] as number;
  }
  return UNKNOWN;
}

export const lengthOf = ({ offsets }: Lexicon, word: number): number =>
  (offsets[word + 1] as number) - (offsets[word] as number);

function standsAt({ letters, offsets }: Lexicon, word: number, text: string, start: number): boolean {
  for (let at = offsets[word] as number, index = start; at < (offsets[word + 1] as number); at++, index++) {
    if (letters.charCodeAt(at) !== text.charCodeAt(index)) return false;
  }
  return true;
}
