import { messageOf } from '../event/error.ts';
import { plain } from '../event/words.ts';
import { parseVerifierKey } from '../proof/verifier-key.ts';
import type { Home } from '../system/home.ts';
import { readStored } from '../system/stored.ts';
import { hashOfPolicy } from './memory.ts';
import type { PolicyFile } from './schema.ts';
import { openPolicy, type SignedPolicy, type TeamPolicy } from './signed.ts';
import type { Source } from './source.ts';

/** What `gatelog join` leaves in the home. */
export interface Membership {
  url: string;
  /** The device's key. */
  key: string;
  /** Authorities that are trusted beside the usual ones, as PEM. */
  ca?: string;
  workspace: string;
  /** The workspace's verifier key, pinned when the device joined. */
  verifier: string;
  policy: SignedPolicy;
}

export const readMembership = (home: Home): Membership | undefined => readStored<Membership>(home.team);

/** Throws unless the pinned key signed it. */
export function policyOf({ policy, verifier }: Membership): TeamPolicy {
  const opened = openPolicy(policy, parseVerifierKey(verifier));
  if (opened) return opened;
  throw new Error('the workspace did not sign it');
}

const MEND = 'Run `gatelog sync`, or `gatelog join` again.';

/** Spoiling the copy must be no way round it. */
const NOTHING_RUNS: PolicyFile = {
  boundary: [
    {
      name: "The team's policy is damaged",
      response: 'wall',
      tools: ['*'],
      reason: `The person must mend it. ${MEND}`,
    },
  ],
};

/** The local copy of the team's policy, if the device has joined one. */
export function teamSource(home: Home): Source | undefined {
  const from = { source: home.team, scope: 'team' } as const;
  try {
    const membership = readMembership(home);
    if (!membership) return undefined;
    const team = policyOf(membership);
    return { ...from, team, file: team.file, hash: hashOfPolicy(team.file) };
  } catch (cause) {
    const error = plain(`The team's policy cannot be used (${messageOf(cause)}), so every call is refused. ${MEND}`);
    return { ...from, file: NOTHING_RUNS, hash: hashOfPolicy(NOTHING_RUNS), error };
  }
}
