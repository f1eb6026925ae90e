// On a team's device the server keeps the reviews of holds, so nothing on this machine can approve one.
import type { Call } from '../event/call.ts';
import type { Crossing } from '../event/decision.ts';
import type { JsonObject } from '../event/json.ts';
import type { Meeting } from '../guard/reviews.ts';
import { redactAll } from '../ledger/entry.ts';
import type { Question, TeamReply, TeamReview, Unanswered } from '../session/team.ts';
import { keptCommand, keptText } from './call-details.ts';
import { guardsOf } from './refusals.ts';

/** Ends the transaction with nothing sealed: no lock is held while the server is asked. The event is then decided afresh. */
export class MustAsk extends Error {
  constructor(readonly question: Question) {
    super('The team server must be asked.');
  }
}

/** A reviewer must see what they approve, so another tool's input is shown as a command is. */
export const heldText = (call: Call): JsonObject =>
  call.action.kind === 'shell'
    ? keptCommand(call)
    : keptText(`${call.tool} ${JSON.stringify(redactAll(call.request))}`);

/** The reply, unless the policy changed while the server was asked, and made this another request. */
export const replyTo = (request: string, reply: TeamReply): { review: TeamReview } | Unanswered =>
  reply.request === request ? reply : { failure: 'The policy changed meanwhile.', isOutage: false };

export function meetingAt(review: TeamReview, crossings: Crossing[], seq: number): Meeting {
  const { id, status, isNew, decider } = review;
  if (status === 'used')
    return { review, record: { type: 'review.used', fields: { review: id, decider, team: true } } };
  const fields = { review: id, response: 'hold', guard: guardsOf(crossings), request: seq, team: true };
  return { review, record: isNew ? { type: 'review.opened', fields } : undefined };
}
