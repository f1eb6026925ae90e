// A laptop's verifier credentials. A value leaves this file only on its way to a read-back.

import { GatelogError } from '../../event/error.ts';
import type { Policy } from '../../policy/policy.ts';
import type { TeamLink } from '../../session/team.ts';
import type { Home } from '../../system/home.ts';
import { readStored, writeStored } from '../../system/stored.ts';
import type { Means } from '../readers/read-back.ts';

export const MAX_CREDENTIAL = 16_384;

const stored = (home: Home): Map<string, string> =>
  new Map(Object.entries(readStored<{ credentials: Record<string, string> }>(home.credentials)?.credentials ?? {}));

export const credentialNames = (home: Home): string[] => [...stored(home).keys()].sort();

/** Without a value, removes it. The caller has made sure that a person asks for this. */
export function storeCredential(home: Home, name: string, value?: string): void {
  if (value !== undefined && (value === '' || value.length > MAX_CREDENTIAL || /\p{Cc}/u.test(value))) {
    throw new GatelogError('bad-input', 'A credential is one line of text, of at most 16 KB.', 'Nothing was stored.');
  }
  const credentials = stored(home);
  if (value === undefined) credentials.delete(name);
  else credentials.set(name, value);
  writeStored(home.credentials, { credentials: Object.fromEntries(credentials) });
}

export const meansAt = (home: Home, { preset }: Policy, team?: TeamLink): Means => ({
  fetch: (url, options) => fetch(url, options),
  credential: (name) => stored(home).get(name),
  airgap: preset === 'airgap',
  server: team?.readBack,
});
