import { type Destination, domainsOf } from '../scan/destinations.ts';
import type { Digest, Print } from '../scan/secrets/fingerprint.ts';
import { issuerOf } from '../scan/secrets/formats.ts';
import type { State, StateReader } from '../session/state.ts';
import type { Source } from './source.ts';

const SECRETS = 'flow.secrets';
export const MAX_SECRETS = 2000;

/** A secret as a session remembers it. All but its kind is keyed hashes. */
export type Fingerprint = {
  kind: string;
  prints: Print[];
  /** For a secret whose format names no issuer: the hosts that it came with, and the words of its variable's name. */
  services?: string[];
  /** The host of the link that it came in, where it is part of the address. */
  link?: string;
};

export type KnownSecret = Fingerprint & { source: Source };

type Batch = { source: Source; secrets: Fingerprint[] };

const batchesIn = (state: StateReader): Batch[] => state.get<Batch[]>(SECRETS) ?? [];

export const knownSecrets = (state: StateReader): KnownSecret[] =>
  batchesIn(state).flatMap(({ source, secrets }) => secrets.map((secret) => ({ ...secret, source })));

export const idOf = ({ prints }: Fingerprint): string => prints[0]?.[2] ?? '';

/** What the person and the project gave is the last to go. */
const bulkOf = ({ source, secrets }: Batch): number =>
  secrets.length * (source.origin === 'person' || source.origin === 'project' ? 1 : 100);

/** Past the limit the bulkiest batch gives way, so a flood of decoys displaces only itself. */
export function rememberSecrets(
  state: State,
  found: Fingerprint[],
  source: Source,
): { added: Fingerprint[]; dropped: number } {
  if (found.length === 0) return { added: [], dropped: 0 };
  const batches = batchesIn(state);
  const known = new Set(batches.flatMap(({ secrets }) => secrets.map(idOf)));
  const secrets = found.filter((secret) => !known.has(idOf(secret)));
  if (secrets.length === 0) return { added: [], dropped: 0 };
  batches.push({ source, secrets });
  const excess = Math.max(0, known.size + secrets.length - MAX_SECRETS);
  for (let left = excess; left > 0; left--) {
    batches.reduce((most, batch) => (bulkOf(batch) > bulkOf(most) ? batch : most)).secrets.pop();
  }
  state.set(
    SECRETS,
    '',
    batches.filter((batch) => batch.secrets.length),
  );
  return { added: secrets, dropped: excess };
}

const wordsOf = (name: string): string[] =>
  name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/[a-z\d]{2,}/g) ?? [];

const GENERIC =
  /^(?:api|app|key|secret|token|access|auth|pass|password|client|private|prod|dev|my|db|com|org|net|io|co|ai|mcp|server)$/;

/** The words of a variable or a server that could be a service's name: `stripe` in `STRIPE_SECRET_KEY`. */
export const serviceWords = (name: string): string[] => wordsOf(name).filter((word) => !GENERIC.test(word));

/** Whether a destination is the service that a secret is for. */
export function isOwnService({ kind, services = [] }: Fingerprint, destination: Destination, digest: Digest): boolean {
  const issuers = issuerOf(kind);
  const cameWith = (name: string): boolean => services.includes(digest(`service ${name}`));
  if (destination.kind === 'address') return false;
  if (destination.kind === 'tool') {
    const issuerWords = serviceWords(`${kind} ${issuers.join(' ')}`);
    return serviceWords(destination.name).some((word) =>
      issuers.length ? issuerWords.includes(word) : cameWith(word),
    );
  }
  const host = destination.host ?? destination.name;
  if (issuers.length) return issuers.some((domain) => `.${host}`.endsWith(`.${domain}`));
  const domains = domainsOf(host);
  const owner = /^([^.]+)\.[^.]+$/.exec(domains.at(-1) ?? '')?.[1];
  return domains.some(cameWith) || (owner !== undefined && cameWith(owner));
}
