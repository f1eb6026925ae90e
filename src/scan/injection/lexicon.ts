import type { Lists } from './lists.ts';

/**
 * The words that patterns know, as plain data that the build can store. A word is its index in `spellings`. A term is
 * the number of a class, word or phrase that a pattern names.
 */
export type Lexicon = {
  spellings: string[];
  /** For each word, the terms that it stands for by itself. */
  terms: Lists;
  /** For each word, the phrases that end in it, each as its term, its length, then the other words, nearest first. */
  phrases: Lists;
  /** The hash of each word, or of a stem's first letters. A whole word is known by it alone. */
  hashes: number[];
  /** A table of the words by hash, probed in a row. A stem stands negated. */
  slots: number[];
  /** The words by their first character, gathered when first needed. */
  byInitial?: Map<number, number[]>;
};

export const UNKNOWN = 0;
export const STEM_KEY = 4;
export const SLOTS = 1 << 13;

/** Keeps to 30 bits, which the engine holds without boxing. */
export const mix = (hash: number, code: number): number => ((Math.imul(hash, 0x1000193) + code) << 2) >> 2;
export const slotOf = (hash: number): number => Math.imul(hash, 0x9e3779b1) >>> 19;

export function hashOf(text: string, start: number, end: number): number {
  let hash = 0;
  for (let index = start; index < end; index++) hash = mix(hash, text.charCodeAt(index));
  return hash;
}

/** The word between two offsets of folded, lower-case text. */
export function findWord(
  lexicon: Lexicon,
  text: string,
  start = 0,
  end = text.length,
  hash = hashOf(text, start, end),
): number {
  const { slots, hashes } = lexicon;
  for (let slot = slotOf(hash); slots[slot]; slot = (slot + 1) & (SLOTS - 1)) {
    const word = slots[slot] as number;
    if (word > 0 && hashes[word] === hash) return word;
  }
  if (end - start < STEM_KEY) return UNKNOWN;
  const key = hashOf(text, start, start + STEM_KEY);
  for (let slot = slotOf(key); slots[slot]; slot = (slot + 1) & (SLOTS - 1)) {
    const stem = -(slots[slot] as number);
    if (stem > 0 && hashes[stem] === key && standsAt(lexicon, stem, text, start)) return stem;
  }
  return UNKNOWN;
}

/** The longest word that begins at `index`, for text without spaces between its words. */
export function findWordAt(lexicon: Lexicon, text: string, index: number): number {
  lexicon.byInitial ??= indexByInitial(lexicon);
  return lexicon.byInitial.get(text.charCodeAt(index))?.find((word) => standsAt(lexicon, word, text, index)) ?? UNKNOWN;
}

function indexByInitial({ spellings }: Lexicon): Map<number, number[]> {
  const index = new Map<number, number[]>();
  const lengthOf = (word: number): number => spellings[word]?.length ?? 0;
  for (const word of [...spellings.keys()].sort((a, b) => lengthOf(b) - lengthOf(a))) {
    const initial = spellings[word]?.charCodeAt(0) ?? 0;
    if (!index.get(initial)?.push(word)) index.set(initial, [word]);
  }
  return index;
}

function standsAt({ spellings }: Lexicon, word: number, text: string, start: number): boolean {
  const spelling = spellings[word] as string;
  for (let index = 0; index < spelling.length; index++) {
    if (spelling.charCodeAt(index) !== text.charCodeAt(start + index)) return false;
  }
  return true;
}
