import { decodingsOf } from './decodings.ts';
import { MIN_PIECE_CHARS } from './distinctive.ts';

/** A keyed hash. */
export type Digest = (text: string) => string;

/**
 * One piece of a secret, without the piece. A secret with no shape can stand anywhere in a text, and a keyed hash at
 * every position would be slow, so `anchor`, 16 bits of a keyed rolling hash of its start, says where one is worth taking.
 */
export type Print = [anchor: number, length: number, hash: string];

/** Calls `visit` with the anchor of each position in a text. */
function roll(text: string, base: number, visit: (anchor: number, at: number) => void): void {
  let leaving = 1;
  for (let power = 0; power < MIN_PIECE_CHARS; power++) leaving = Math.imul(leaving, base);
  let sum = 0;
  for (let end = 0; end < text.length; end++) {
    const at = end - MIN_PIECE_CHARS + 1;
    sum = Math.imul(sum + text.charCodeAt(end) - (at > 0 ? Math.imul(text.charCodeAt(at - 1), leaving) : 0), base);
    if (at >= 0) visit(sum >>> 16, at);
  }
}

const baseOf = (digest: Digest): number =>
  Buffer.from(digest('anchor')).reduce((sum, byte) => Math.imul(sum, 131) + byte, 0) | 1;

export function printOf(piece: string, digest: Digest): Print {
  let anchor = 0;
  roll(piece.slice(0, MIN_PIECE_CHARS), baseOf(digest), (found) => {
    anchor = found;
  });
  return [anchor, piece.length, digest(piece)];
}

/** Gives a function that finds which of these secrets a text holds, plainly or encoded. */
export function recogniser<Known extends { prints: Print[] }>(
  known: Known[],
  digest: Digest,
): (text: string) => Set<Known> {
  const base = baseOf(digest);
  const lengths = new Map<number, Set<number>>();
  const owners = new Map<string, Known>();
  for (const secret of known) {
    for (const [anchor, length, hash] of secret.prints) {
      lengths.set(anchor, (lengths.get(anchor) ?? new Set<number>()).add(length));
      owners.set(hash, secret);
    }
  }
  return (text) => {
    const candidates = new Set<string>();
    for (const decoded of known.length ? decodingsOf(text) : []) {
      roll(decoded, base, (anchor, at) => {
        for (const length of lengths.get(anchor) ?? []) candidates.add(decoded.slice(at, at + length));
      });
    }
    return new Set([...candidates].flatMap((candidate) => owners.get(digest(candidate)) ?? []));
  };
}
