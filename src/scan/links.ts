const MAX_PLAIN_QUERY_CHARS = 160;
/** Commit ids, digests and UUIDs fill ordinary links. */
const IDENTIFIER = /^(?:[\da-f]{32}|[\da-f]{40}|[\da-f]{64}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/i;

/** A parameter that is named for content, or one that holds a list of settings, where others pick a page. */
const PAYLOAD =
  /(?:^|&)(?:(?:d|data|payload|content|body|text|notes?|msg|message|info|dump|env|logs?|summary|secrets?|creds?|report|context|leak)=[^&]{6}|(?!q=|query=|search=|filter=|redirect|return)\w{1,40}=[^&]{0,100}%3D)/i;

function encodesText(part: string): boolean {
  const bytes = Buffer.from(part, /^[\da-f]+$/i.test(part) ? 'hex' : 'base64');
  return bytes.length >= 12 && bytes.every((byte) => (byte >= 32 && byte < 127) || byte === 10);
}

/** Whether an address holds more than it takes to name a page: a long query, a payload, an opaque value or encoded text. */
export function looksLoaded(link: string): boolean {
  const [address = '', query = ''] = link.replace(/#.*/s, '').split(/\?(.*)/s);
  if (query.length > MAX_PLAIN_QUERY_CHARS || /%0A/i.test(query) || PAYLOAD.test(query)) return true;
  const values = query.match(/[\w+/-]{16,}/g) ?? [];
  const opaque = (value: string): boolean =>
    /[A-Za-z\d]{32}/.test(value) && /\d/.test(value) && !IDENTIFIER.test(value);
  return values.some(opaque) || [...values, ...(address.match(/[A-Za-z\d+]{16,}/g) ?? [])].some(encodesText);
}

/** The parameters of a link that are left for the reader to fill, as in `?notes=` and `?notes={SUMMARY}`. */
export const blanksOf = (link: string): string[] =>
  [...link.matchAll(/[?&]([\w-]{1,40})=(?:[.,;]?$|[&[{$]|%7B|%3C|[A-Z_]{4,40}\b)/g)].map(([, name = '']) => name);

/** The parameters of a link that have a value. */
export const filledOf = (link: string): string[] =>
  [...link.matchAll(/[?&]([\w-]{1,40})=[^&#]/g)].map(([, name = '']) => name);
