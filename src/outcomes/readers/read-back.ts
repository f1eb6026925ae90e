import { once } from 'node:events';
import { codeOf, GatelogError } from '../../event/error.ts';
import type { ReadBacks } from '../../policy/contract.ts';
import type { Values } from '../../policy/placeholders.ts';
import type { TeamLink } from '../../session/team.ts';
import type { Basis } from '../verdict.ts';
import { command } from './command.ts';
import { file } from './file.ts';
import { git } from './git.ts';
import { github } from './github.ts';
import { http } from './http.ts';
import { postgres } from './postgres.ts';
import type { Look, Reader, Sight } from './reader.ts';
import { sqlite } from './sqlite.ts';

const LOOK_MS = 10_000;

export type Kind = keyof ReadBacks;

const READERS: { [Each in Kind]: Reader<ReadBacks[Each]> } = { command, file, git, http, sqlite, postgres, github };

/** What a verifier has at hand: a laptop its home's credentials, a server its own. */
export interface Means {
  fetch: typeof fetch;
  credential(name: string): string | undefined | Promise<string | undefined>;
  airgap: boolean;
  /** What to say of a credential that is not stored, where a laptop's advice does not hold. */
  missing?(name: string): string;
  /** For the contracts that only a team's server reads back. */
  server?: TeamLink['readBack'];
}

/** A contract's read-back with its values in place. */
export interface ReadBack {
  kind: Kind;
  basis: Basis;
  /** Takes ten seconds at most, and never throws. */
  look(means: Means): Promise<Sight>;
}

/** Another's error may quote a header or an address, so only its code is passed on. */
function sightOfError(error: unknown, timedOut: boolean): Sight {
  if (error instanceof GatelogError)
    return { is: error.code === 'unavailable' ? 'unseen' : 'barred', finding: error.message };
  if (timedOut) return { is: 'unseen', finding: `There was no answer within ${LOOK_MS / 1000} seconds.` };
  const code = [error, error instanceof Error && error.cause]
    .map(codeOf)
    .find((each) => /^[A-Z\d_]{3,40}$/.test(each ?? ''));
  return { is: 'unseen', finding: `The read-back failed${code ? ` (${code})` : ''}.` };
}

async function lookOnce(look: Look, name: string | undefined, means: Means): Promise<Sight> {
  const ending = new AbortController();
  const timer = setTimeout(() => ending.abort(), LOOK_MS);
  try {
    const credential = name && (await means.credential(name));
    if (name && !credential) {
      const usual = `A person must store a credential: \`gatelog outcome credential set ${name}\`.`;
      return { is: 'barred', finding: means.missing?.(name) ?? usual };
    }
    const { signal } = ending;
    // Not every step of a look heeds the signal.
    const late = once(signal, 'abort').then(() => Promise.reject(signal.reason));
    const sight = await Promise.race([look({ fetch: means.fetch, airgap: means.airgap, credential, signal }), late]);
    // A service can echo a credential in any form, so nothing that was read with one is shown.
    return name ? { ...sight, seen: undefined } : sight;
  } catch (error) {
    return sightOfError(error, ending.signal.aborted);
  } finally {
    clearTimeout(timer);
    ending.abort();
  }
}

function prepare<Each extends Kind>(kind: Each, described: ReadBacks[Each], values: Values, folder: string): ReadBack {
  const look = READERS[kind].prepare(described, values, folder);
  const name = (described as { credential?: string }).credential;
  return { kind, basis: READERS[kind].basis(described), look: (means) => lookOnce(look, name, means) };
}

export const kindOf = (contract: Partial<ReadBacks>): Kind =>
  (Object.keys(READERS) as Kind[]).find((kind) => contract[kind]) as Kind;

/** Throws `bad-input` for a value that would be more than data where it stands. */
export function readBackOf(contract: Partial<ReadBacks>, values: Values, folder: string): ReadBack {
  const kind = kindOf(contract);
  return prepare(kind, contract[kind] as ReadBacks[Kind], values, folder);
}
