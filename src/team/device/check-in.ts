import { GatelogError } from '../../event/error.ts';
import { openPolicy, type SignedPolicy, type TeamPolicy } from '../../policy/signed.ts';
import { type Membership, policyOf, readMembership } from '../../policy/team-source.ts';
import { parseVerifierKey } from '../../proof/verifier-key.ts';
import { ifPossible } from '../../system/attempt.ts';
import type { Home } from '../../system/home.ts';
import { writeStored } from '../../system/stored.ts';
import { checkInReply } from '../protocol.ts';
import { exchange, Refused } from './client.ts';

export const USUAL_MS = 10_000;

export function requireMembership(home: Home): Membership {
  const membership = readMembership(home);
  if (membership) return membership;
  throw new GatelogError('not-found', 'This device has joined no team.', 'Run `gatelog join URL`.');
}

const enforcedBy = (membership?: Membership): TeamPolicy | undefined =>
  membership && ifPossible(() => policyOf(membership));

/** Of the policy that is offered and the one that is kept, the later. Throws unless the pinned key signed the offer. */
export function laterPolicy(offered: SignedPolicy | undefined, verifier: string, kept?: Membership): SignedPolicy {
  const opened = offered && openPolicy(offered, parseVerifierKey(verifier));
  if (!opened)
    throw new Refused(
      'bad-proof',
      "The server's policy is not signed by the workspace that was joined.",
      'Tell an owner.',
    );
  const enforced = kept?.verifier === verifier ? enforcedBy(kept) : undefined;
  return kept && enforced && enforced.issued >= opened.issued ? kept.policy : offered;
}

/** Takes any newer policy, and tells the server which is enforced. Says whether an owner has allowed a new log. */
export async function checkIn(home: Home, { withinMs = USUAL_MS, unsignable = false } = {}): Promise<boolean> {
  const report = (membership: Membership): Promise<{ policy?: SignedPolicy; renewal: boolean }> => {
    const { version, issued } = enforcedBy(membership) ?? {};
    return exchange(membership, {
      path: '/me/check-in',
      body: { version, issued, unsignable },
      reply: checkInReply,
      withinMs,
    });
  };
  const { policy: offered, renewal } = await report(requireMembership(home));
  if (!offered) return renewal;
  // Read again, since another process may have joined or left meanwhile.
  const kept = requireMembership(home);
  const policy = laterPolicy(offered, kept.verifier, kept);
  if (policy === kept.policy) return renewal;
  writeStored(home.team, { ...kept, policy });
  return (await report({ ...kept, policy })).renewal;
}
