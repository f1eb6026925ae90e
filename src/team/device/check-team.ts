import { GatelogError } from '../../event/error.ts';
import { fault } from '../../hosts/findings.ts';
import type { Finding } from '../../hosts/host.ts';
import { readIdentity } from '../../ledger/identity.ts';
import { readMembership } from '../../policy/team-source.ts';
import { ifPossible } from '../../system/attempt.ts';
import type { Home } from '../../system/home.ts';
import { identity } from '../protocol.ts';
import { exchange } from './client.ts';
import { readCursor } from './cursor.ts';

const ANSWER_MS = 5000;

/** Whether the team's server answers, and takes this log. A damaged membership shows as a broken policy. */
export async function checkTeam(home: Home): Promise<Finding[]> {
  const membership = ifPossible(() => readMembership(home));
  if (!membership) return [];
  try {
    await exchange(membership, { path: '/me', reply: identity, withinMs: ANSWER_MS });
  } catch (error) {
    if (!(error instanceof GatelogError)) throw error;
    const fix = 'Check the network, or tell whoever runs the server. Then run `gatelog sync`.';
    return [fault(`${error.message} ${error.hint}`, fix)];
  }
  const { problem } = readCursor(home, membership.verifier, ifPossible(() => readIdentity(home).origin) ?? '');
  if (problem) return [fault(`The last sync failed. ${problem}`, 'Run `gatelog sync`.')];
  return [{ level: 'ok', what: `The team server ${membership.url} answers.` }];
}
