// What a hook asks the server while the host waits.
import { GatelogError, messageOf } from '../../event/error.ts';
import { clip } from '../../event/words.ts';
import { redactAll } from '../../ledger/entry.ts';
import { policyOf } from '../../policy/team-source.ts';
import type { Question, TeamReply } from '../../session/team.ts';
import type { Home } from '../../system/home.ts';
import { holdReply } from '../protocol.ts';
import { checkIn, requireMembership } from './check-in.ts';
import { exchange, Refused } from './client.ts';

/** Just under the five seconds after which the relay gives the daemon up, and would ask again. */
const HOLD_MS = 4500;
const SESSION_START_MS = 1000;
const MAX_NAME = 500;

export async function ask(home: Home, { shown, ...call }: Question, attempt: string): Promise<TeamReply> {
  const { request, session, tool } = call;
  try {
    const membership = requireMembership(home);
    const text = policyOf(membership).posture.heldText ? redactAll(shown) : undefined;
    const body = { ...call, session: clip(session, MAX_NAME), tool: clip(tool, MAX_NAME), attempt, shown: text };
    const review = await exchange(membership, { path: '/me/holds', body, reply: holdReply, withinMs: HOLD_MS });
    return { request, review: { ...review, url: `${membership.url}/reviews` } };
  } catch (error) {
    if (error instanceof Refused)
      return { request, failure: `The team server refused: ${error.message} ${error.hint}`, isOutage: false };
    return {
      request,
      failure: messageOf(error),
      isOutage: error instanceof GatelogError && error.code === 'unavailable',
    };
  }
}

export async function isAnswered(home: Home, review: string): Promise<boolean> {
  try {
    const path = `/me/holds/${encodeURIComponent(review)}`;
    return (await exchange(requireMembership(home), { path, reply: holdReply, withinMs: HOLD_MS })).status !== 'open';
  } catch {
    // The wait goes on, and the refusal stands when it ends.
    return false;
  }
}

/** In an outage the session starts under the local copy. */
export const refreshPolicy = (home: Home): Promise<void> =>
  checkIn(home, { withinMs: SESSION_START_MS }).then(
    () => undefined,
    () => undefined,
  );
