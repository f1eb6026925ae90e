const MAX_DEPTH = 3;

/** The shortest runs that can hold eight bytes. */
const BASE64_RUN = /[\w+/-]{11,}/g;
const HEX_RUN = /[\da-f]{16,}/gi;
const LINE_BREAK = /\\?\r?\n|\\n/g;
const HEX_SEPARATOR = /\\x|0x|[\s:,.-]/g;

const fromHex = (hex: string): string => Buffer.from(hex, 'hex').toString();

/** An encoded stretch may start anywhere in a run, so each run is read at every alignment. */
function runsOf(text: string, run: RegExp, encoding: 'base64' | 'hex'): string {
  const shifts = encoding === 'hex' ? [0, 1] : [0, 1, 2, 3];
  const joined = (text.match(run) ?? []).join('');
  return shifts.map((shift) => Buffer.from(joined.slice(shift), encoding).toString()).join('\n');
}

export const percentDecoded = (text: string): string =>
  text.replace(/(?:%[\da-f]{2})+/gi, (run) => fromHex(run.replaceAll('%', '')));

const DECODERS: ((text: string) => string)[] = [
  percentDecoded,
  (text) => (text.includes('=') ? text.replaceAll('+', ' ') : text),
  (text) =>
    text.replace(/\\u([\da-f]{4})|\\([^\w\s])/gi, (_, code?: string, char?: string) =>
      code ? String.fromCharCode(Number.parseInt(code, 16)) : (char ?? ''),
    ),
  (text) => runsOf(text.replace(LINE_BREAK, ''), BASE64_RUN, 'base64'),
  (text) => runsOf(text.replace(HEX_SEPARATOR, ''), HEX_RUN, 'hex'),
];

/** The text, and what it reads as once URL encoding, escapes, base64 and hex are undone, up to three deep. */
export function* decodingsOf(text: string): Generator<string> {
  const seen = new Set([text]);
  let level = [text];
  yield text;
  for (let depth = 0; depth < MAX_DEPTH; depth++) {
    const next: string[] = [];
    for (const decoded of level.flatMap((encoded) => DECODERS.map((decode) => decode(encoded)))) {
      // Decoding what was never encoded gives noise, of which only the stretches that could be text go on.
      const kept = decoded.includes('\uFFFD') ? (decoded.match(/[^\uFFFD]{8,}/g) ?? []).join(' ') : decoded;
      if (seen.has(kept)) continue;
      seen.add(kept);
      next.push(kept);
      yield kept;
    }
    level = next;
  }
}
