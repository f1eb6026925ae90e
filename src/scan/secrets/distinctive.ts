import { percentDecoded } from './decodings.ts';
import { hasFormat } from './formats.ts';
import type { Secret } from './secret.ts';

export const MIN_PIECE_CHARS = 8;
const PIECE_CHARS = 16;
const MAX_PIECE_CHARS = 64;

const PLACEHOLDER =
  /example|placeholder|change.?(?:me|this)|replace.?(?:me|with)|your[_ -]|redacted|dummy|x{6}|\.\.\./i;
const COMMON =
  /pass(?:w[o0]rd)?|secret|token|key|test(?:ing)?|admin|root|user|postgres(?:ql)?|mysql|redis|mongo|minio|guest|local|default|dev|demo|mock|fake|sample|(?:in)?valid|wrong|my|new|old|qwerty|abc(?:def?)?|0?123(?:45?6?7?8?9?0?)?|[ _-]/gi;
/** A path, an address, a version, a date, a pattern or a template. */
const OTHER_THING =
  /^(?:[.~]{0,2}\/[\w.-]+\/[\w.-]*(?:\/|\.\w+$|$)|[.~]{1,2}\/|[a-z]+:\/\/|arn:|[\^~>=v]*\d+\.\d+|\d{4}-\d\d-\d\d|[\w.+-]+@[\w-]+\.[a-z]{2,}$)|\$\{|\{\{|\.(?:json|ya?ml|pem|key|txt|[jt]s)$/;

/** Whether letter case and digits change as often as they do in generated text. */
function looksRandom(text: string): boolean {
  const changes = text.match(/\d[A-Za-z]|[A-Za-z](?=\d)|[A-Z]{2}(?=[a-z])|[a-z](?=[A-Z](?![a-z]{2}))/g) ?? [];
  return changes.length >= (text.length > 20 ? 4 : 3) && new Set(text).size >= 8;
}

/** Whether a value with no format would never turn up by chance, as `postgres`, `test1234` and `authToken` do. */
function standsOut(value: string, { name = 'password' }: Secret, quoted: boolean): boolean {
  const rare = value.replace(COMMON, '');
  if (value.length < MIN_PIECE_CHARS || new Set(rare).size < 5 || OTHER_THING.test(value)) return false;
  const variable = /^[A-Z\d_]+$/.test(name);
  const password = /pass|pw/i.test(name);
  if (/\s/.test(value)) return variable && password;
  if (value.length >= 10 && looksRandom(value)) return true;
  if (!password && !/secret|token|api.?key/i.test(name)) return false;
  if (variable && /^[A-Za-z]{20,}$/.test(rare)) return true;
  const identifier = /^[A-Za-z_$][\w$.]*$/.test(value) && !/\d.*\d{3}|\d\D+\d\D+\d/.test(value);
  if (identifier && !quoted && !variable && name !== 'password') return false;
  return /\d/.test(rare) || (password && (/[!#%&*@^]/.test(rare) || (rare.length >= 14 && !value.includes('.'))));
}

/** The first line of a key is much the same in all keys of its type. */
function keyPieces(body: string): string[] {
  const lines = body.replace(/\\[nr]/g, '\n').match(/[A-Za-z\d+/]{40,}/g) ?? [];
  const own = lines.length > 2 ? lines.slice(1) : lines;
  return [...own.slice(0, 4), ...own.slice(4).slice(-4)].map((line) => line.slice(-32)).filter(looksRandom);
}

/**
 * The stretches by which a secret is known again; none if it is not distinctive. A long one has a piece in each half,
 * so that dropping its prefix or sending it in two parts does not hide it.
 */
export function piecesOf(secret: Secret, text: string): string[] {
  const written = text.slice(secret.start, secret.end);
  if (secret.kind === 'private-key') return keyPieces(written);
  const inUrl = secret.kind === 'url-password' || secret.kind === 'query-value';
  const cookie = secret.kind === 'header' ? /=([^\s;]{16,})/.exec(written)?.[1] : undefined;
  // A sentence may end right after it.
  const value = (cookie ?? (inUrl ? percentDecoded(written) : written)).replace(/\.$/, '');
  if (PLACEHOLDER.test(value)) return [];
  if (!hasFormat(secret.kind) && !standsOut(value, secret, /["'`]/.test(text[secret.start - 1] ?? ''))) return [];

  const tail = value.slice(-PIECE_CHARS);
  if (value.length < 2 * PIECE_CHARS || !looksRandom(tail)) return [value.slice(-MAX_PIECE_CHARS)];
  // The middle of a JWT holds claims, which other tokens share.
  const middle = secret.kind === 'jwt' ? '' : value.slice(0, value.length / 2).slice(-PIECE_CHARS);
  return [tail, middle].filter(looksRandom);
}
