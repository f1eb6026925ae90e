import { foldLetters } from './reveal/letters.ts';

/** A word class, word or phrase that patterns name. `steps` are the places in patterns where it may stand. */
export type Term = { steps: number[] };

/** A word stands for a term when the words in `before` lead up to it (nearest first; none for a single word). */
export type Sense = { term: Term; before: Word[] };

export type Word = { spelling: string; senses: Sense[] };

/** Class name to its members, parted by white space. `a_b` is a phrase, and `abcd*` any word that begins so. */
export type WordTable = Record<string, string>;

export const UNKNOWN: Word = { spelling: '', senses: [] };

const STEM_KEY = 4;
const NONE: Word[] = [];

/** The words that patterns know, and what each may stand for. */
export class Lexicon {
  private readonly terms = new Map<string, Term>();
  private readonly words = new Map<string, Word>();
  private readonly stems = new Map<number, Word[]>();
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
    for (const [name, members] of Object.entries(table)) {
      const term = this.term(`@${name}`);
      const plain = members.replace(/[^\0-\x7f]+/g, foldLetters).toLowerCase();
      for (const member of plain.split(/\s+/)) this.define(member, term);
    }
    this.byInitial = undefined;
  }

  /** The entry for a folded, lower-case word. */
  find(spelling: string): Word | undefined {
    const word = this.words.get(spelling);
    if (word || spelling.length < STEM_KEY) return word;
    return this.stems.get(stemKey(spelling))?.find((stem) => spelling.startsWith(stem.spelling));
  }

  /** The longest entry that begins at `index`, for text without spaces between its words. */
  findAt(text: string, index: number): Word | undefined {
    this.byInitial ??= this.indexByInitial();
    return this.byInitial.get(text.charCodeAt(index))?.find((word) => text.startsWith(word.spelling, index));
  }

  private define(member: string, term: Term): void {
    if (!member.includes('_')) {
      this.word(member).senses.push({ term, before: NONE });
      return;
    }
    const before = member.split('_').map((spelling) => this.word(spelling));
    before.pop()?.senses.push({ term, before: before.reverse() });
  }

  private word(entry: string): Word {
    let word = this.words.get(entry);
    if (!word) {
      const isStem = entry.endsWith('*');
      word = { spelling: isStem ? entry.slice(0, -1) : entry, senses: [] };
      this.words.set(entry, word);
      if (isStem) append(this.stems, stemKey(entry), word);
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

function stemKey(spelling: string): number {
  let key = 0;
  for (let index = 0; index < STEM_KEY; index++) key = (key * 131 + spelling.charCodeAt(index)) & 0xfffffff;
  return key;
}

function append(index: Map<number, Word[]>, key: number, word: Word): void {
  const words = index.get(key);
  if (words) words.push(word);
  else index.set(key, [word]);
}
