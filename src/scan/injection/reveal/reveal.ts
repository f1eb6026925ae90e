import { encodings } from './encodings.ts';
import { ESCAPES, SPLINTERS } from './escapes.ts';
import { LETTERS } from './letters.ts';
import { CIPHERS, HAS_CIPHER, SPACING } from './scrambles.ts';
import { rewrite, type View, viewOf } from './view.ts';

/** How many layers of base64 or hex are taken off. */
const MAX_LAYERS = 3;

/** The text as a model would understand it, with each kind of hiding undone. */
export function reveal(text: string): View {
  const view = rewrite(decode(text, MAX_LAYERS), SPACING);
  return HAS_CIPHER.test(view.text) ? rewrite(view, CIPHERS) : view;
}

function decode(text: string, layers: number): View {
  const view = [ESCAPES, SPLINTERS, LETTERS].reduce(rewrite, viewOf(text));
  if (layers === 0) return view;
  const inner = (decoded: string): string => decode(decoded, layers - 1).text;
  return encodings(inner).reduce(rewrite, view);
}
