import type { Crossing, Decision, Response } from '../event/decision.ts';
import type { EventOf } from '../event/event.ts';
import type { JsonObject } from '../event/json.ts';
import type { Draft } from '../event/record.ts';
import { beneathLocal, rank, strictestFirst } from '../guard/ladder.ts';
import { type Meeting, meetReview } from '../guard/reviews.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { canonical } from '../proof/canonical.ts';
import type { Situation, Turn } from '../session/decider.ts';
import { onlyWatches, timeOf } from '../session/past.ts';
import { keptCommand } from './call-details.ts';
import { openCall, requestDigest, saidYesTo } from './open-calls.ts';
import { ask, flag, guardsOf, hold, unasked, unheld, wall } from './refusals.ts';
import { heldText, meetingAt, replyTo } from './team-hold.ts';

/** The decision, with what it adds to the log. */
export interface Ruling {
  decision: Decision;
  fields?: JsonObject;
  details?: JsonObject;
  records?: Draft[];
  /** The team server must be asked first. The rest of the ruling then counts for nothing. */
  asks?: { request: string; tool: string; rules: string[]; text: JsonObject };
}

interface Case extends Omit<Turn, 'request'> {
  situation: Situation;
  event: EventOf<'tool.requested'>;
  /** A keyed hash of the tool and its input. */
  request: string;
  /** Absent while the log cannot be written. */
  ledger?: Ledger;
}

const rulesOf = (crossings: Crossing[]): string[] => [...new Set(crossings.map(({ rule }) => rule))];

const effectKey = ({ digest }: Situation, { rule, effect }: Crossing): string[] =>
  effect === undefined ? [] : [digest(`${rule}\n${effect}`)];

/** An `ask` that the person has answered is only watched, and one that the host would not put to them is held. */
function inSession(crossing: Crossing, { situation, state, event }: Case): Crossing {
  if (crossing.response !== 'ask') return crossing;
  if (effectKey(situation, crossing).some((effect) => saidYesTo(state, effect)))
    return { ...crossing, response: 'watch' };
  return event.canAsk ? crossing : { ...crossing, response: 'hold' };
}

/** The rules are part of the request, so an approval does not cover a boundary that was added since. */
function requestOf(response: 'flag' | 'hold', crossings: Crossing[], { event, situation, request }: Case): string {
  return situation.digest(canonical([event.session, event.cwd, request, response, rulesOf(crossings).sort()]));
}

function review(response: 'flag' | 'hold', crossings: Crossing[], call: Case): Meeting | undefined {
  const [request, guard] = [requestOf(response, crossings, call), guardsOf(crossings) ?? null];
  return (
    call.ledger && meetReview(call.ledger, { request, response, session: call.event.session, seq: call.seq, guard })
  );
}

function respond(response: Response, crossings: Crossing[], call: Case): Ruling {
  if (response === 'watch') return { decision: {} };
  if (response === 'wall') return { decision: wall(crossings) };
  if (response === 'ask') return { decision: ask(crossings) };
  return ruleOnReview(response, crossings, call, review(response, crossings, call));
}

function ruleOnReview(response: 'flag' | 'hold', crossings: Crossing[], call: Case, meeting?: Meeting): Ruling {
  const sealed = { fields: { review: meeting?.review.id }, records: meeting?.record && [meeting.record] };
  if (response === 'flag') return { ...sealed, decision: flag(crossings, meeting?.review) };
  if (meeting?.review.status === 'used')
    return { ...sealed, decision: {}, fields: { ...sealed.fields, decision: 'approved' } };
  const refusal = hold(crossings, call.event.call, meeting?.review);
  const waitMs = Math.min(1000 * Math.max(...crossings.map(({ wait = 0 }) => wait)), call.event.patienceMs ?? 0);
  if (meeting?.review.status !== 'open' || waitMs === 0) return { ...sealed, decision: refusal };
  const wait = { review: meeting.review.id, until: Date.now() + waitMs, atServer: meeting.review.url !== undefined };
  return { ...sealed, decision: { ...refusal, wait }, fields: { ...sealed.fields, waitMs } };
}

/** `held` are the crossings that are the team's to decide. Where they fail open, the others still count. */
function ruleOnTeamHold(held: Crossing[], crossings: Crossing[], call: Case): Ruling {
  const { teamReply, policy } = call.situation;
  const request = requestOf('hold', held, call);
  if (!teamReply) {
    const asks = { request, tool: call.event.call.tool, rules: rulesOf(held), text: heldText(call.event.call) };
    return { decision: hold(held, call.event.call), asks };
  }
  const reply = replyTo(request, teamReply);
  if ('review' in reply) return ruleOnReview('hold', held, call, meetingAt(reply.review, held, call.seq));
  const unanswered = reply.isOutage ? 'outage' : 'refused';
  if (!reply.isOutage || policy.team?.signed?.posture.holdsInOutage !== 'open') {
    return { decision: unasked(held, reply.failure), fields: { unanswered } };
  }
  const flagged = crossings.map((each): Crossing => (held.includes(each) ? { ...each, response: 'flag' } : each));
  const rest = ruleOnCrossings(flagged.sort(strictestFirst), call);
  const toPerson = rest.decision.toPerson ?? unheld(held, reply.failure);
  return {
    ...rest,
    decision: { ...rest.decision, toPerson },
    fields: { ...rest.fields, unanswered, wouldHave: 'hold' },
  };
}

/** A stricter local response comes on top of the team's flag: if the call may run, the team's reviewers still see it. */
function overruledFlag(crossings: Crossing[], { decision }: Ruling, call: Case): Draft | undefined {
  const teams = crossings.filter(({ local }) => !local);
  if (decision.action === 'deny' || teams[0]?.response !== 'flag' || crossings[0]?.response === 'flag')
    return undefined;
  const flags = teams.filter(({ response }) => response === 'flag');
  return review('flag', flags, call)?.record;
}

function ruleOnCrossings(crossings: Crossing[], call: Case): Ruling {
  const response = crossings[0]?.response;
  if (!response) return { decision: {}, fields: { decision: 'pass' } };
  const [rules, details] = [rulesOf(crossings), keptCommand(call.event.call)];
  if (onlyWatches(call.situation)) {
    const wouldHave = response === 'watch' ? undefined : response;
    return { decision: {}, fields: { decision: 'watch', rules, wouldHave }, details };
  }
  const deciding = crossings.filter((crossing) => crossing.response === response);
  const isTeams = response === 'hold' && call.situation.policy.team !== undefined && call.ledger !== undefined;
  const held = isTeams ? deciding.filter(({ local }) => !local) : [];
  const ruling = held.length > 0 ? ruleOnTeamHold(held, crossings, call) : respond(response, deciding, call);
  const records = [ruling.records ?? [], overruledFlag(crossings, ruling, call) ?? []].flat();
  return { ...ruling, records, fields: { decision: response, rules, ...ruling.fields }, details };
}

/** Applies the ladder to all that the deciders found. */
export function ruleOnCall(found: Crossing[], given: Omit<Case, 'request'>): Ruling {
  const { situation, event, state, seq } = given;
  const call = { ...given, request: requestDigest(situation, event.call) };
  const ranked = [...rank(found, situation.policy), ...beneathLocal(found, situation.policy)];
  const adjusted = ranked.map((crossing) => inSession(crossing, call));
  const crossings = adjusted.sort(strictestFirst);
  const ruling = ruleOnCrossings(crossings, call);
  const { action } = ruling.decision;
  const questions = action === 'ask' ? crossings.filter(({ response }) => response === 'ask') : [];
  const asked = questions.flatMap((crossing) => effectKey(situation, crossing));
  openCall(state, event.call, { seq, at: timeOf(situation), request: call.request, refused: action === 'deny', asked });
  return ruling;
}
