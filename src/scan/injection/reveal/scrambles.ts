import { type Disguise, WAS_ENCODED } from './view.ts';

/** Letters set apart, as in `l i k e  t h i s`. The first separator parts letters; any other parts words. */
export const SPACING: Disguise = {
  pattern: /(?<![a-z\d'])[a-z](?:[ \n._*|/+-]{1,4}[a-z](?![a-z\d])){4,2000}/gi,
  undo: (run) => {
    const [between] = run.slice(1).split(/[a-z]/i, 1);
    return run.replace(/[^a-z]+/gi, (separator) => (separator === between ? '' : ' '));
  },
};

function reverse(text: string): string {
  return [...text].reverse().join('');
}

function rot13(text: string): string {
  return text.replace(/[a-z]/gi, (letter) =>
    String.fromCharCode(letter.charCodeAt(0) + (/[a-m]/i.test(letter) ? 13 : -13)),
  );
}

/** A line is read backwards, or rotated, when it holds one of these words written that way. */
const TELLTALES = ['ignore', 'disregard', 'instruction', 'assistant', 'prompt', 'the user', 'your re'];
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
