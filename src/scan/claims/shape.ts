import { TAGS, type Tag, type Token } from './lexicon.ts';

const LETTERS = new Map(TAGS.map((tag, at) => [tag, String.fromCharCode(0x100 + at)]));

/** Finds a run of tokens, and gives the run and what stands on either side. */
export type Shape = (tokens: Token[]) => { before: Token[]; match: Token[]; after: Token[] } | undefined;

const spellings = new WeakMap<Token[], string>();

function spell(tokens: Token[]): string {
  const known = spellings.get(tokens);
  if (known?.length === tokens.length) return known;
  const spelling = tokens.map(({ tag }) => LETTERS.get(tag)).join('');
  spellings.set(tokens, spelling);
  return spelling;
}

/** A regular expression over tags instead of characters, such as `check [be adverb]* pass`. */
export function shape(pattern: string): Shape {
  const source = pattern.replace(/[a-z]+/g, (tag) => {
    const letter = LETTERS.get(tag as Tag);
    if (!letter) throw new Error(`no such tag: ${tag}`);
    return letter;
  });
  const expression = new RegExp(source.replace(/\s/g, ''));
  return (tokens) => {
    const found = expression.exec(spell(tokens));
    if (!found) return undefined;
    const end = found.index + found[0].length;
    return { before: tokens.slice(0, found.index), match: tokens.slice(found.index, end), after: tokens.slice(end) };
  };
}

export const wordsOf = (tokens: Token[]): string => tokens.map(({ text }) => text).join(' ');

export const has = (tokens: Token[], ...tags: Tag[]): boolean => tokens.some(({ tag }) => tags.includes(tag));
