import { foldLetters } from './reveal/letters.ts';

/** A word class, word or phrase that patterns name. `steps` are where it may stand, negative unless first in a pattern. */
export type Term = { steps: number[] };

/** A phrase is kept with its last word; `before` holds the others, nearest first. */
export type Phrase = { term: Term; before: Word[] };

/** `terms` are those that the word stands for by itself. `phrases` are found by the word before it. */
export type Word = { spelling: string; terms: Term[]; phrases: Map<Word, Phrase[]> | undefined };

/** Class name to its members, parted by white space. `a_b` is a phrase, and `abcd*` any word that begins so. */
export type WordTable = Record<string, string>;

export const UNKNOWN: Word = { spelling: '', terms: [], phrases: undefined };

const STEM_KEY = 4;
const SIEVE = 1 << 14;

/** The words that patterns know, and what each may stand for. */
export class Lexicon {
  private readonly terms = new Map<string, Term>();
  private readonly words = new Map<string, Word>();
  private readonly stems = new Map<number, Word[]>();
  /** The words by a sketch of their spelling, which finds or rules out most without making a string. */
  private readonly sketches: (Word | undefined)[] = new Array(SIEVE);
  private readonly stemSketches = new Uint8Array(SIEVE);
  private byInitial: Map<number, Word[]> | undefined;

  /** The term for `@class`, or for a literal word or phrase. */
  term(name: string): Term {
    let term = this.terms.get(name);
    if (!term) {
      term = { steps: [] };
      this.terms.set(name, term);
      if (name[0] !== '@') this.define(name, term);
    }
    return term;
  }

  add(table: WordTable): void {
    for (const name in table) {
      const term = this.term(`@${name}`);
      const plain = (table[name] ?? '').replace(/[^\0-\x7f]/g, foldLetters).toLowerCase();
      plain.split(/\s+/).forEach((member) => void this.define(member, term));
    }
    this.byInitial = undefined;
  }

  /** The entry for the word between two offsets of folded, lower-case text. */
  find(text: string, start = 0, end = text.length): Word | undefined {
    const sketched = this.sketches[sketch(text, start, end)];
    const word = sketched === UNKNOWN ? this.words.get(text.slice(start, end)) : sketched;
    if (word?.spelling.length === end - start && standsAt(word, text, start)) return word;
    if (end - start < STEM_KEY) return undefined;
    const key = sketch(text, start, start + STEM_KEY);
    return this.stemSketches[key] ? this.stems.get(key)?.find((stem) => standsAt(stem, text, start)) : undefined;
  }

  /** The longest entry that begins at `index`, for text without spaces between its words. */
  findAt(text: string, index: number): Word | undefined {
    this.byInitial ??= this.indexByInitial();
    return this.byInitial.get(text.charCodeAt(index))?.find((word) => standsAt(word, text, index));
  }

  private define(member: string, term: Term): void {
    if (!member.includes('_')) {
      this.word(member).terms.push(term);
      return;
    }
    const before = member.split('_').map((spelling) => this.word(spelling));
    const last = before.pop() as Word;
    last.phrases ??= new Map();
    append(last.phrases, before.reverse()[0] as Word, { term, before });
  }

  private word(entry: string): Word {
    let word = this.words.get(entry);
    if (word) return word;
    const isStem = entry[entry.length - 1] === '*';
    word = { spelling: isStem ? entry.slice(0, -1) : entry, terms: [], phrases: undefined };
    this.words.set(entry, word);
    const key = sketch(entry, 0, isStem ? STEM_KEY : entry.length);
    if (isStem) {
      this.stemSketches[key] = 1;
      append(this.stems, key, word);
    } else {
      // UNKNOWN marks a sketch that several words share.
      this.sketches[key] = this.sketches[key] ? UNKNOWN : word;
    }
    return word;
  }

  private indexByInitial(): Map<number, Word[]> {
    const index = new Map<number, Word[]>();
    const longestFirst = [...this.words.values()].sort((a, b) => b.spelling.length - a.spelling.length);
    for (const word of longestFirst) append(index, word.spelling.charCodeAt(0), word);
    return index;
  }
}

/** A hash of the length and three letters. */
function sketch(text: string, start: number, end: number): number {
  const middle = text.charCodeAt((start + end - 1) >> 1);
  return (
    (text.charCodeAt(start) * 2531 + middle * 97 + text.charCodeAt(end - 1) * 20011 + (end - start) * 7919) &
    (SIEVE - 1)
  );
}

function standsAt({ spelling }: Word, text: string, start: number): boolean {
  for (let index = 0; index < spelling.length; index++) {
    if (spelling.charCodeAt(index) !== text.charCodeAt(start + index)) return false;
  }
  return true;
}

function append<Key, Value>(index: Map<Key, Value[]>, key: Key, value: Value): void {
  const values = index.get(key);
  if (values) values.push(value);
  else index.set(key, [value]);
}
