import { formattedTokens } from './formats.ts';
import { flagPasswords, urlPasswords } from './logins.ts';
import { namedValues } from './named.ts';
import { privateKeys } from './private-keys.ts';
import type { Secret } from './secret.ts';

/** Whatever is secret has a digit, a separator or a space in or before it, or is one long word. */
const COULD_HOLD_ONE = /[=:> \t]|[\w-]{20}/;

/** The credentials in a text, in order and without overlaps. It takes linear time. */
export function findSecrets(text: string): Secret[] {
  if (!COULD_HOLD_ONE.test(text)) return [];
  const found = [privateKeys, formattedTokens, urlPasswords, namedValues, flagPasswords]
    .flatMap((finder) => [...finder(text)])
    .sort((a, b) => a.start - b.start);

  const secrets: Secret[] = [];
  for (const secret of found) {
    const last = secrets.at(-1);
    if (!last || secret.start >= last.end) secrets.push(secret);
    // The finder that knows more came first, and names the kind; the span covers what either saw.
    else secrets[secrets.length - 1] = { ...secret, ...last, end: Math.max(last.end, secret.end) };
  }
  return secrets;
}
