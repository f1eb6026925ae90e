import { recognize } from '../runners/recognize.ts';
import { CHECK_KINDS } from '../runners/runner.ts';
import { linesOf, summaryOf } from '../runners/summary.ts';
import { kindsOfScript } from '../runners/tools.ts';
import { LEXICON, PHRASE_STARTS, type Token } from './lexicon.ts';
import { inContext, QUOTED_SUCCESS } from './senses.ts';

const PIECE =
  /`[^`]{1,300}`|"[^"]{1,300}"|\[[ xX]\]|n't|'(?:s|re|ve|ll|d)\b|\d{1,3}(?:,\d{3})+|[-=]>|\.{3}|(?<=\s)(?:--?|\.\/)[\w.][^\s,;:)]*|[\p{L}\d@#](?:(?!n't)[\p{L}\d_%]|[-./:](?=[\p{L}\d]))*|[^\s\p{L}\d]/gu;
/** "Neither A nor B found anything" says what "A and B found nothing" says. */
const NEITHER = /\bneither (.{1,40}?) nor (.{1,40}?) (?:found|finds|report(?:s|ed)|flag(?:s|ged)) any(thing)?\b/i;
const NUMBER_WORDS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');
const TEST_FILE = /^\S*([._](test|spec)\.\w+|\btest_\w+(\.py)?|\btests?\/\S*)$|^Test[A-Z]\w+$|^\w+Tests?$/;
const isSuccess = (output: string): boolean => CHECK_KINDS.some((kind) => summaryOf(kind, [output])?.ok);

function readCode(code: string): Token[] {
  if (/^[0-9a-f]{7,40}$/.test(code)) return [{ tag: 'hash', text: code }];
  if (/^(origin|upstream)\/\S+$/.test(code)) return [{ tag: 'remote', text: code }];
  if (/^git (push|commit)\b/.test(code)) return [{ tag: code.startsWith('git push') ? 'push' : 'commit', text: code }];
  if (/^(ok|pass(ed)?|success)$/i.test(code) || summaryOf('tests', linesOf(code)) || /^(BUILD SUCC|0 \w+$)/.test(code))
    return tokensOf(code);
  const kinds = code.split('&&').flatMap((command) => {
    const argv = command.trim().split(/\s+/);
    const runner = recognize(argv.slice(argv.findIndex((word) => !word.includes('='))));
    if (runner && (argv.length > 1 || /^\.\/|^[\w-]+$/.test(code))) return runner.kinds;
    return /^(test|lint|build|typecheck|type-check)(:[\w:-]+)?$/.test(code) ? kindsOfScript(code) : [];
  });
  if (kinds.length) return [{ tag: 'check', text: `\`${code}`, kinds }];
  if (TEST_FILE.test(code)) return [{ tag: 'check', text: '`file', kinds: ['tests'] }];
  const known = LEXICON.get(code);
  return [
    known?.tag === 'check' || known?.tag === 'remote'
      ? { ...known, text: code }
      : { tag: 'name', text: isSuccess(code) ? QUOTED_SUCCESS : code },
  ];
}

function readUnknown(piece: string): Token[] {
  const text = piece.toLowerCase();
  if (piece.length > 2 && piece.startsWith('`')) return readCode(piece.slice(1, -1).trim());
  if (piece.length > 2 && piece.startsWith('"'))
    return [{ tag: 'name', text: isSuccess(piece.slice(1, -1)) ? QUOTED_SUCCESS : '""' }];
  if (/^(?=.*\d)(?=.*[a-f])[0-9a-f]{7,40}$/.test(text)) return [{ tag: 'hash', text }];
  if (/^\d[\d,]*$/.test(text)) return [{ tag: 'number', text, value: Number(text.replaceAll(',', '')) }];
  if (NUMBER_WORDS.includes(text)) return [{ tag: 'number', text, value: NUMBER_WORDS.indexOf(text) + 1 }];
  const [, part, whole] = /^(\d+)\/(\d+)$/.exec(text) ?? [];
  if (part) return [part === whole ? { tag: 'number', text, value: Number(part) } : { tag: 'some', text }];
  if (/^(--?|\.\/)[\w.]|^[\d.]+m?s$|^[a-z]{4,}ly$/.test(text)) return [{ tag: 'adverb', text }];
  if (/^(test|lint|build):[\w:-]+$/.test(text) || TEST_FILE.test(piece) || text.startsWith('origin/'))
    return readCode(piece);
  const parts = text.split(/[/:]/);
  if (parts.length > 1 && parts.every((word) => LEXICON.has(word)))
    return tokensOf(parts.join(text.includes('/') ? ' and ' : ' : '));
  if (!/[\p{L}\d]/u.test(text)) return [];
  return [/[/_.]/.test(text) ? { tag: 'name', text: piece } : { tag: 'word', text }];
}

/** A sentence as words with the parts that they play. */
export function tokensOf(sentence: string): Token[] {
  const pieces = sentence.replace(NEITHER, '$1 and $2 found no$3').match(PIECE) ?? [];
  const words = pieces.map((piece) => piece.toLowerCase());
  const tokens: Token[] = [];
  for (let at = 0; at < pieces.length; ) {
    let found: Token | undefined;
    let length = 1;
    for (let end = at + 1, text = words[at] ?? ''; end <= words.length; text += ` ${words[end++]}`) {
      const meaning = LEXICON.get(text);
      if (meaning) [found, length] = [{ ...meaning, text }, end - at];
      if (!PHRASE_STARTS.has(text)) break;
    }
    tokens.push(...(found ? [found] : readUnknown(pieces[at] ?? '')));
    at += length;
  }
  return inContext(tokens);
}
