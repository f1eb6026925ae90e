import { hashOf, type Lexicon, SLOTS, STEM_KEY, slotOf } from './lexicon.ts';
import { packLists } from './lists.ts';
import { foldLetters } from './reveal/letters.ts';

/** Class name to its members, parted by white space. `a_b` is a phrase, and `abcd*` any word that begins so. */
export type WordTable = Record<string, string>;

/** Numbers the words and terms of the tables. */
export class LexiconBuilder {
  private readonly termNumbers = new Map<string, number>();
  private readonly wordNumbers = new Map<string, number>();
  private readonly lexicon = {
    spellings: [''],
    terms: [[]] as number[][],
    phrases: [[]] as number[][],
    hashes: [0],
    slots: Array.from({ length: SLOTS }, () => 0),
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
    return { ...this.lexicon, terms: packLists(this.lexicon.terms), phrases: packLists(this.lexicon.phrases) };
  }

  private define(member: string, term: number): void {
    const [last = 0, ...before] = member
      .split('_')
      .map((entry) => this.word(entry))
      .reverse();
    const terms = this.lexicon.terms[last] ?? [];
    if (before.length) this.lexicon.phrases[last]?.push(term, before.length + 1, ...before);
    else if (!terms.includes(term)) terms.push(term);
  }

  private word(entry: string): number {
    const known = this.wordNumbers.get(entry);
    if (known) return known;
    const { spellings, terms, phrases, hashes, slots } = this.lexicon;
    if (spellings.length > SLOTS * 0.75) throw new Error('The word tables have outgrown SLOTS.');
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
