import { destinationsIn, hostName } from '../scan/destinations.ts';
import { scanInjection } from '../scan/injection/scan.ts';
import { piecesOf } from '../scan/secrets/distinctive.ts';
import { findSecrets } from '../scan/secrets/find.ts';
import { type Digest, printOf } from '../scan/secrets/fingerprint.ts';
import { issuerOf } from '../scan/secrets/formats.ts';
import type { Secret } from '../scan/secrets/secret.ts';
import { forEachSlice, type Slice } from '../scan/slices.ts';
import { type Fingerprint, MAX_SECRETS, serviceWords } from './known-secrets.ts';
import { keysOf } from './names.ts';
import { SHELF_CAPACITY } from './shelf.ts';
import { isUntrusted, type SourceOrigin } from './source.ts';

const MAX_PASSAGES = 200;
const CONTEXT_CHARS = 300;
const MAX_NEIGHBOURS = 8;

/** Text that tries to instruct the agent. It is held only while the event is decided. */
export interface Passage {
  rule: string;
  /** One line of it, to look for in files. */
  line: string;
  /** A keyed hash of it and what surrounds it. */
  hash: string;
}

/** What some content holds. */
export interface Examined {
  passages: Passage[];
  secrets: Fingerprint[];
  /** How many more distinctive secrets there were. */
  moreSecrets: number;
  /** Keyed hashes of the destinations that it names. */
  names: string[];
}

export interface Examining {
  origin: SourceOrigin;
  digest: Digest;
  /** Whether a rule of the injection detector counts. Absent where the detector is not to run. */
  counts?: (rule: string) => boolean;
  /** The hosts that the content was fetched from. */
  hosts?: string[];
}

/** The longest line that a finding touches, without the file name, number or diff mark that a tool put before it. */
function lineOf(text: string, start: number, end: number): string {
  const lines = (text.slice(start, end) + (/^.*/.exec(text.slice(end, end + CONTEXT_CHARS))?.[0] ?? '')).split(/\r?\n/);
  const longest = lines.reduce((best, line) => (line.length > best.length ? line : best));
  return longest
    .slice(0, CONTEXT_CHARS)
    .replace(/^(?:[\w./-]+:)?(?:\s*\d+[:\t-])?[+-]?/, '')
    .trim();
}

function passagesIn({ text, handover }: Slice, { counts, digest }: Examining, room: number): Passage[] {
  if (!counts || room <= 0) return [];
  return scanInjection(text)
    .filter(({ rule, start }) => start < handover && counts(rule))
    .slice(0, room)
    .map(({ rule, start, end }) => {
      const hash = digest(text.slice(Math.max(0, start - CONTEXT_CHARS), end + CONTEXT_CHARS));
      return { rule, line: lineOf(text, start, end), hash };
    });
}

/** A setting's service is usually named a few lines away, as `API_URL` stands by `API_KEY`. Untrusted text has no say. */
function servicesOf(secret: Secret, text: string, { origin, hosts = [] }: Examining): string[] {
  if (secret.host) return [hostName(secret.host)];
  const near =
    origin === 'project' ? text.slice(Math.max(0, secret.start - CONTEXT_CHARS), secret.end + CONTEXT_CHARS) : '';
  const neighbours = [...destinationsIn(near, false)].filter(({ kind }) => kind === 'host').map(({ name }) => name);
  return [...new Set([...serviceWords(secret.name ?? ''), ...hosts, ...neighbours])].slice(0, MAX_NEIGHBOURS);
}

function fingerprintOf(secret: Secret, pieces: string[], text: string, how: Examining): Fingerprint {
  const { digest, origin } = how;
  const before =
    text
      .slice(Math.max(0, secret.start - 2000), secret.start)
      .split(/[\s"'<>]/)
      .at(-1) ?? '';
  const link = isUntrusted(origin) ? /https?:\/\/([\w.-]+)(?::\d+)?[/?]/.exec(before)?.[1] : undefined;
  const services = issuerOf(secret.kind).length ? undefined : servicesOf(secret, text, how);
  return {
    kind: secret.kind,
    prints: pieces.map((piece) => printOf(piece, digest)),
    services: services?.map((name) => digest(`service ${name}`)),
    link: link && digest(`service ${hostName(link)}`),
  };
}

/** Scans all of some content, a slice at a time, so that no size of it holds up another session. */
export async function examine(texts: Iterable<[string, string?]>, how: Examining): Promise<Examined> {
  const passages: Passage[] = [];
  const secrets = new Map<string, Fingerprint>();
  const names = new Map<string, string>();
  let moreSecrets = 0;

  const gatherSecrets = (text: string, handover: number): void => {
    for (const secret of findSecrets(text)) {
      const pieces = secret.start < handover ? piecesOf(secret, text) : [];
      const [first] = pieces;
      if (first === undefined || secrets.has(first)) continue;
      if (secrets.size < MAX_SECRETS) secrets.set(first, fingerprintOf(secret, pieces, text, how));
      else moreSecrets++;
    }
  };

  await forEachSlice(texts, (slice) => {
    passages.push(...passagesIn(slice, how, MAX_PASSAGES - passages.length));
    gatherSecrets(slice.text, slice.handover);
    gatherSecrets(slice.settings, slice.settings.length);
    if (names.size >= SHELF_CAPACITY) return;
    for (const mention of destinationsIn(slice.text, how.origin !== 'project')) {
      for (const key of keysOf(mention)) if (!names.has(key)) names.set(key, how.digest(key));
    }
  });
  return { passages, secrets: [...secrets.values()], moreSecrets, names: [...names.values()] };
}
