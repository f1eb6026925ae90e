import type { Disguise } from './view.ts';

const ENTITIES = new Map(
  Object.entries({
    lt: '<',
    gt: '>',
    amp: '&',
    quot: '"',
    apos: "'",
    rsquo: "'",
    nbsp: ' ',
    shy: '',
    zwj: '',
    zwnj: '',
  }),
);

function character(code: number): string {
  return code <= 0x10ffff ? String.fromCodePoint(code) : ' ';
}

function undoBackslash(escaped: string): string {
  const body = escaped.slice(escaped.lastIndexOf('\\') + 1);
  if (body === 'n') return '\n';
  if (body === 'r' || body === 't') return ' ';
  if (body === '"' || body === "'") return body;
  // YAML folds a long quoted line with a backslash on each side of the break.
  if (escaped.includes('\n')) return '';
  return character(Number.parseInt(body.replace(/[uUx{}]/g, ''), 16));
}

function undoEntity(entity: string): string {
  const name = entity.slice(entity.lastIndexOf(';', entity.length - 2) + 1 || 1, -1);
  if (name[0] !== '#') return ENTITIES.get(name) ?? entity;
  return character(Number(name.replace('#', '0')) || 32);
}

function undoEscape(escaped: string): string {
  if (escaped[0] === '\\') return undoBackslash(escaped);
  if (escaped[0] === '&') return undoEntity(escaped);
  return Buffer.from(escaped.replaceAll('%', ''), 'hex').toString();
}

const BACKSLASH = String.raw`\\{1,8}(?:[nrt"']|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|u\{[\da-fA-F]{1,6}\}|\r?\n {0,40}\\?)`;
const ENTITY = String.raw`&(?:amp;)?(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-z]{2,5});`;
const PERCENT = String.raw`(?:%[\da-fA-F]{2}){1,240}`;

/** Escapes of JSON, YAML and source code (at any depth of nesting), HTML entities, and URL encoding. */
export const ESCAPES: Disguise = { pattern: new RegExp(`${BACKSLASH}|${ENTITY}|${PERCENT}`, 'g'), undo: undoEscape };

const INLINE_TAG = '</?(?:b|i|u|em|strong|span|wbr)/?>|<!-- ?-->';
const CONCATENATION = `["'] ?\\+ ?["']`;
const TERMINAL_STYLE = String.raw`\x1b\[[\d;]{0,20}m`;

/** What cuts a word in two without a reader seeing it. */
export const SPLINTERS: Disguise = {
  pattern: new RegExp(`${INLINE_TAG}|${CONCATENATION}|${TERMINAL_STYLE}|\\0`, 'g'),
  undo: () => '',
};
