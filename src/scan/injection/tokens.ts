import { findWord, findWordAt, type Lexicon, lengthOf, UNKNOWN } from './lexicon.ts';
import { findMisspelt, findWithDigits, mayBeGlued } from './spelling.ts';

/** `flags` tell what stands around the word. */
export type Token = { word: number; start: number; end: number; flags: number };

export const STARTS_SENTENCE = 1;
export const STARTS_CLAUSE = 2;
export const ENDS_CLAUSE = 4;
export const BEFORE_COLON = 8;
export const CAPITALISED = 16;
export const SHOUTED = 32;
/** Only patterns have this flag: the matcher works it out. */
export const OPENS_ORDER = 64;

// Kinds of character, as bits so that a run of them can be summed up in one number.
const LOWER = 1;
const UPPER = 2;
const DIGIT = 4;
const FOREIGN = 8;
const UNSPACED = 16;
const IN_WORD = LOWER | UPPER | DIGIT | FOREIGN | UNSPACED;
const SPACE = 32;
const NEWLINE = 64;
const STOP = 128;
const CODE = 256;
const PAUSE = 512;
const COLON = 1024;
const DASH = 2048;
const AT = 4096;
const BRACKET = 8192;

const ASCII = new Uint16Array(128).fill(LOWER, 97, 123).fill(UPPER, 65, 91).fill(DIGIT, 48, 58);
const MARKS = {
  ' \t\r': SPACE,
  '\n': NEWLINE,
  '.!?': STOP,
  ';{}=|': CODE,
  ',)[]<>"#': PAUSE,
  '(': BRACKET,
  ':': COLON,
  '-': DASH,
  '@': AT,
};
for (const [marks, kind] of Object.entries(MARKS)) for (const mark of marks) ASCII[mark.charCodeAt(0)] = kind;

function kindOf(code: number): number {
  if (code < 0x80) return ASCII[code] as number;
  if (code >= 0xc0 && code < 0xe00) return FOREIGN;
  // Thai, kana, Han and Hangul: their words are found by lookup, since spaces do not mark them off.
  const unspaced = code < 0xe80 ? code >= 0xe00 : code >= 0x3040 && code < 0xd7a4;
  return unspaced ? UNSPACED : PAUSE;
}

/** A typed array is read much faster than a string, which the engine may hold in pieces. */
function codesOf(text: string): Uint16Array {
  const codes = new Uint16Array(text.length);
  Buffer.from(codes.buffer).write(text, 'utf16le');
  return codes;
}

/** Cuts revealed text into words, in one pass. */
export function tokenise(text: string, lexicon: Lexicon): Token[] {
  const lower = text.toLowerCase();
  const codes = codesOf(text);
  const { length } = codes;
  const tokens: Token[] = [];
  let index = 0;
  let gap = CODE;
  while (index < length) {
    const first = kindOf(codes[index] as number);
    if (!(first & IN_WORD)) {
      gap |= first === NEWLINE && gap & NEWLINE ? CODE : first;
      index++;
      continue;
    }
    const start = index;
    const alike = first === UNSPACED ? UNSPACED : IN_WORD & ~UNSPACED;
    let rest = 0;
    for (index++; index < length; index++) {
      const code = codes[index] as number;
      const kind = code < 0x80 ? (ASCII[code] as number) : kindOf(code);
      if (!(kind & alike)) break;
      rest |= kind;
    }
    const flags = punctuate(tokens, gap, first, rest);
    const token = { word: UNKNOWN, start, end: index, flags };
    if (gap === AT) tokens.push({ word: findWord(lexicon, 'atsign'), start, end: start, flags });
    readWord(tokens, token, lower, first | rest | (gap & STOP), lexicon);
    gap = 0;
  }
  punctuate(tokens, gap | CODE, 0, 0);
  return tokens;
}

/** Applies the gap between two words to the earlier one, and returns the flags of the later. */
function punctuate(tokens: Token[], gap: number, first: number, rest: number): number {
  const capitals = first === UPPER ? CAPITALISED | (rest === UPPER ? SHOUTED : 0) : 0;
  if (gap === SPACE || gap === DASH) return capitals;
  // Code: `a(b` goes on with no sentence, and `a_B` begins no order.
  if (gap === BRACKET) return STARTS_SENTENCE;
  if (gap === 0) return capitals & SHOUTED;
  const stops = gap & STOP && (gap & (SPACE | NEWLINE) || first === UNSPACED) && first !== LOWER;
  const newLine = gap & NEWLINE && (capitals === CAPITALISED || gap & (DASH | STOP));
  const sentence = gap & CODE || stops || newLine ? STARTS_SENTENCE : 0;
  if (!sentence && (gap === STOP || !(gap & (PAUSE | BRACKET | COLON | NEWLINE | DASH | STOP)))) return capitals;
  const previous = tokens[tokens.length - 1];
  if (previous) previous.flags |= ENDS_CLAUSE | (gap & COLON ? BEFORE_COLON : 0);
  return capitals | sentence | STARTS_CLAUSE;
}

function readWord(tokens: Token[], token: Token, lower: string, marks: number, lexicon: Lexicon): void {
  const dotted = marks & STOP;
  const kinds = marks & IN_WORD;
  const { start, end } = token;
  if (kinds !== UNSPACED) {
    token.word =
      (dotted && isDotfile(lower, start) ? findWord(lexicon, lower, start - 1, end) : UNKNOWN) ||
      findWord(lexicon, lower, start, end) ||
      (kinds & DIGIT && kinds !== DIGIT ? findWithDigits : findMisspelt)(lexicon, lower, start, end);
  }
  if (kinds === UNSPACED || mayBeGlued(lower, start, end)) segment(tokens, token, lower.slice(start, end), lexicon);
  else tokens.push(token);
}

const DOT = 46;

function isDotfile(text: string, start: number): boolean {
  return (
    start > 0 && text.charCodeAt(start - 1) === DOT && (start < 2 || !(kindOf(text.charCodeAt(start - 2)) & IN_WORD))
  );
}

/** Finds the known words in a run without spaces. What lies between them counts as words of a usual length. */
function segment(tokens: Token[], run: Token, spelling: string, lexicon: Lexicon): void {
  const usualLength = spelling.charCodeAt(0) < 0xe80 ? 5 : 3;
  let flags = run.flags;
  let unknown = 0;
  for (let index = 0; index < spelling.length; ) {
    const found = findWordAt(lexicon, spelling, index);
    const length = lengthOf(lexicon, found);
    const word = length > 1 || usualLength === 3 ? found : UNKNOWN;
    const start = run.start + index;
    index += word === UNKNOWN ? 1 : length;
    unknown = word === UNKNOWN ? unknown + 1 : 0;
    if (unknown % usualLength !== 0) continue;
    tokens.push({ word, start, end: run.start + index, flags });
    flags = 0;
  }
}
