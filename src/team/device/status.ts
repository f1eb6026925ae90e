import { readIdentity } from '../../ledger/identity.ts';
import type { Policy } from '../../policy/policy.ts';
import { readMembership } from '../../policy/team-source.ts';
import { ifPossible } from '../../system/attempt.ts';
import type { Home } from '../../system/home.ts';
import { readCursor } from './cursor.ts';

export interface TeamStatus {
  url: string;
  workspace: string;
  /** The version in force. */
  policy: number | null;
  witnessed: number;
  waiting: number;
  synced: string | null;
  /** Why records wait. */
  problem: string | null;
  /** Local settings that would loosen the team's policy. */
  ignored: string[];
  /** The latest checkpoint that the server cosigned. */
  cosigned: string | null;
}

/** From files alone. It never holds the device's key, since an agent may ask for it. */
export function teamStatus(home: Home, { team }: Policy, records: number): TeamStatus | null {
  const membership = ifPossible(() => readMembership(home));
  if (!membership) return null;
  const { url, workspace, verifier } = membership;
  const {
    size,
    synced = null,
    problem = null,
    cosigned = null,
  } = readCursor(home, verifier, ifPossible(() => readIdentity(home).origin) ?? '');
  const [policy, ignored] = [team?.signed?.version ?? null, team?.ignored ?? []];
  return {
    url,
    workspace,
    policy,
    witnessed: size,
    waiting: Math.max(0, records - size),
    synced,
    problem,
    ignored,
    cosigned,
  };
}
