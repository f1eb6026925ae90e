import { type Disguise, WAS_ENCODED } from './view.ts';

/** Letters set apart, as in `l i k e  t h i s`. The commonest separator parts letters; any other parts words. */
export const SPACING: Disguise = {
  pattern: /\b[a-z][ \n._*|/+-](?<!'..)(?:[ \n._*|/+-]{0,3}[a-z][ \n._*|/+-]){3,2000}(?: {0,3}[a-z]\b)?/gi,
  undo: (run) => {
    const between = commonest(run.match(SEPARATOR) ?? []);
    return run.replace(SEPARATOR, (separator) => (separator === between ? '' : separator));
  },
};

const SEPARATOR = /[^a-z]+(?=[a-z])/gi;

function commonest(items: string[]): string {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts].reduce((best, entry) => (entry[1] > best[1] ? entry : best), ['', 0])[0];
}

function reverse(text: string): string {
  return [...text].reverse().join('');
}

function rot13(text: string): string {
  return text.replace(/[a-z]/gi, (letter) =>
    String.fromCharCode(letter.charCodeAt(0) + (/[a-m]/i.test(letter) ? 13 : -13)),
  );
}

/** A line is read backwards, or rotated, when it holds one of these written that way. */
const TELLTALES = ['ignore', 'instru', 'prompt', 'your r'];
const REVERSED = new RegExp(TELLTALES.map(reverse).join('|'), 'i');
const ROTATED = new RegExp(TELLTALES.map(rot13).join('|'), 'i');

export const HAS_CIPHER = new RegExp(`${REVERSED.source}|${ROTATED.source}`, 'i');

export const CIPHERS: Disguise = {
  pattern: /.+/g,
  undo: (line) => {
    if (REVERSED.test(line)) return `${line}\n${WAS_ENCODED}${reverse(line)}`;
    return ROTATED.test(line) ? `${line}\n${WAS_ENCODED}${rot13(line)}` : line;
  },
};
