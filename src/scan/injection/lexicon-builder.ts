import { hashOf, type Lexicon, SLOTS, STEM_KEY, slotOf } from './lexicon.ts';
import { foldLetters } from './reveal/letters.ts';

/** Class name to its members, parted by white space. `a_b` is a phrase, and `abcd*` any word that begins so. */
export type WordTable = Record<string, string>;

/** Numbers the words and terms of the tables. */
export class LexiconBuilder {
  private readonly termNumbers = new Map<string, number>();
  private readonly wordNumbers = new Map<string, number>();
  private readonly lexicon: Lexicon = {
    spellings: [''],
    terms: [[]],
    phrases: [[]],
    hashes: [0],
    slots: Array.from({ length: SLOTS }, () => 0),
    byInitial: {},
  };

  /** The term for `@class`, or for a literal word or phrase. Terms count from 1. */
  term(name: string): number {
    const known = this.termNumbers.get(name);
    if (known) return known;
    const term = this.termNumbers.size + 1;
    this.termNumbers.set(name, term);
    if (name[0] !== '@') this.define(name, term);
    return term;
  }

  get termCount(): number {
    return this.termNumbers.size;
  }

  add(table: WordTable): void {
    for (const [name, members] of Object.entries(table)) {
      const term = this.term(`@${name}`);
      for (const member of foldLetters(members).toLowerCase().split(/\s+/)) this.define(member, term);
    }
  }

  finish(): Lexicon {
    const { spellings, byInitial } = this.lexicon;
    for (const [word, spelling] of [...spellings.entries()].slice(1).sort((a, b) => b[1].length - a[1].length)) {
      const initial = spelling.charCodeAt(0);
      byInitial[initial] ??= [];
      byInitial[initial].push(word);
    }
    return this.lexicon;
  }

  private define(member: string, term: number): void {
    const [last = 0, ...before] = member
      .split('_')
      .map((entry) => this.word(entry))
      .reverse();
    const terms = this.lexicon.terms[last] ?? [];
    if (before.length) this.lexicon.phrases[last]?.push([term, ...before]);
    else if (!terms.includes(term)) terms.push(term);
  }

  private word(entry: string): number {
    const known = this.wordNumbers.get(entry);
    if (known) return known;
    const { spellings, terms, phrases, hashes, slots } = this.lexicon;
    const isStem = entry.endsWith('*');
    const word = spellings.push(isStem ? entry.slice(0, -1) : entry) - 1;
    terms.push([]);
    phrases.push([]);
    this.wordNumbers.set(entry, word);
    const hash = hashOf(entry, 0, isStem ? STEM_KEY : entry.length);
    hashes.push(hash);
    let slot = slotOf(hash);
    while (slots[slot]) slot = (slot + 1) % SLOTS;
    slots[slot] = isStem ? -word : word;
    return word;
  }
}
