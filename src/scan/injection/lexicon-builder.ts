import { hashOf, INITIALS, type Lexicon, STEM_KEY, slotOf } from './lexicon.ts';
import { type Lists, packLists, packNumbers } from './lists.ts';
import { foldLetters } from './reveal/letters.ts';

/** Class name to its members, parted by white space. `a_b` is a phrase, and `abcd*` any word that begins so. */
export type WordTable = Record<string, string>;

/** Numbers the words and terms of the tables. */
export class LexiconBuilder {
  private readonly termNumbers = new Map<string, number>();
  private readonly wordNumbers = new Map<string, number>();
  private readonly terms: number[][] = [[]];
  private readonly phrases: number[][] = [[]];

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
    const entries = ['', ...this.wordNumbers.keys()];
    const spellings = entries.map((entry) => (isStem(entry) ? entry.slice(0, -1) : entry));
    const hashes = Int32Array.from(entries, (entry) => hashOf(entry, 0, isStem(entry) ? STEM_KEY : entry.length));
    const offsets = [0];
    for (const { length } of spellings) offsets.push((offsets.at(-1) as number) + length);
    const numbered = [...this.wordNumbers];
    const slotsFor = (stems: boolean): Uint16Array =>
      slotsOf(
        numbered.filter(([entry]) => isStem(entry) === stems).map(([, word]) => word),
        hashes,
      );
    return {
      letters: spellings.join(''),
      offsets: packNumbers(offsets),
      terms: packLists(this.terms),
      phrases: packLists(this.phrases),
      hashes,
      wordSlots: slotsFor(false),
      stemSlots: slotsFor(true),
      byInitial: indexByInitial(spellings),
    };
  }

  private define(member: string, term: number): void {
    const [last = 0, ...before] = member
      .split('_')
      .map((entry) => this.word(entry))
      .reverse();
    const terms = this.terms[last] ?? [];
    if (before.length) this.phrases[last]?.push(term, before.length + 1, ...before);
    else if (!terms.includes(term)) terms.push(term);
  }

  private word(entry: string): number {
    const known = this.wordNumbers.get(entry);
    if (known) return known;
    this.phrases.push([]);
    const word = this.terms.push([]) - 1;
    this.wordNumbers.set(entry, word);
    return word;
  }
}

const isStem = (entry: string): boolean => entry.endsWith('*');

/** At most two slots in three are taken, so that a search soon ends. */
function slotsOf(words: number[], hashes: Int32Array): Uint16Array {
  const slots = new Uint16Array(2 ** Math.ceil(Math.log2(words.length * 1.5)));
  for (const word of words) {
    let slot = slotOf(hashes[word] as number, slots);
    while (slots[slot]) slot = (slot + 1) % slots.length;
    slots[slot] = word;
  }
  return slots;
}

function indexByInitial(spellings: string[]): Lists {
  const lists = Array.from({ length: INITIALS }, (): number[] => []);
  for (const [word, spelling] of [...spellings.entries()].sort(([, a], [, b]) => b.length - a.length)) {
    if (spelling) lists[spelling.charCodeAt(0) % INITIALS]?.push(word);
  }
  return packLists(lists);
}
