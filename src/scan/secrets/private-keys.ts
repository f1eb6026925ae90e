import type { Secret } from './secret.ts';

const HEADER = /-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----/g;
const MAX_KEY_CHARS = 16_000;
/** Lines of base64, as they stand in a file, a JSON string or numbered output. A key that was cut short counts too. */
const UNTERMINATED = /^(?:(?:\s|\\[nr]){0,40}[A-Za-z\d+/=]{16,4000}){1,250}/;
const KEY_MATERIAL = /[A-Za-z\d+/]{16}/;

/** The body of each PEM, OpenSSH or PGP private key. A header with no key under it is only a mention. */
export function* privateKeys(text: string): Generator<Secret> {
  if (!text.includes('PRIVATE KEY')) return;
  for (const { 0: header, index } of text.matchAll(HEADER)) {
    const start = index + header.length;
    const rest = text.slice(start, start + MAX_KEY_CHARS);
    const next = rest.indexOf('-----');
    const body = rest.startsWith('-----END', next) ? rest.slice(0, next) : (UNTERMINATED.exec(rest)?.[0] ?? '');
    if (KEY_MATERIAL.test(body)) yield { kind: 'private-key', start, end: start + body.length };
  }
}
