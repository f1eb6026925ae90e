import type { Decision } from '../event/decision.ts';
import type { Event } from '../event/event.ts';
import { asNumber } from '../event/json.ts';
import type { Draft } from '../event/record.ts';
import { claimDelivery, type Delivery, encipherDecision, storedDecision } from '../ledger/deliveries.ts';
import type { Entry } from '../ledger/entry.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { twinsOf } from '../ledger/twins.ts';
import type { Kept, Situation, Turn } from '../session/decider.ts';
import { storedState } from '../session/stored-state.ts';
import type { TeamReply } from '../session/team.ts';
import { consultDeciders } from './deciders.ts';
import { describe } from './describe.ts';
import { entriesOf, whoseRecords } from './entries.ts';
import { noticesFor } from './notices.ts';
import { sealPolicyChanges } from './policy-changes.ts';
import { joined, rule } from './rule.ts';
import type { Ruling } from './rule-on-call.ts';
import { type Surroundings, situate } from './situate.ts';
import { MustAsk } from './team-hold.ts';

export interface Job {
  event: Event;
  delivery?: Delivery;
  ledger: Ledger;
  /** False for a stand-in ledger, which is thrown away after the event. */
  lasting: boolean;
  /** What the team server said, after an earlier try ended in `MustAsk`. */
  teamReply?: TeamReply;
}

export interface Decided {
  decision: Decision;
  entries: Entry[];
}

type Settling = (turn: Turn, ledger?: Ledger) => { own: Draft[]; ruling: Ruling };

/** Gathers the facts, and gives the step that drafts the event's records and rules on it. */
export async function deliberate(situation: Situation, kept?: Kept): Promise<Settling> {
  const [draftRecords, hearDeciders] = await Promise.all([describe(situation), consultDeciders(situation, kept)]);
  return (turn, ledger) => {
    const own = draftRecords(turn.state);
    const opinions = hearDeciders({ ...turn, request: asNumber(own[0]?.fields?.request) });
    return { own, ruling: rule(situation, opinions, turn, ledger) };
  };
}

/** One event in, one decision out: facts are gathered first, then one short transaction decides and seals. */
export async function decide(
  { event, delivery, ledger, lasting, teamReply }: Job,
  around: Surroundings,
): Promise<Decided> {
  const situated = await situate(event, ledger, around);
  const { situation, inForce } = situated;
  const kept = { db: ledger.db, home: around.home, team: around.team };
  const settle = await deliberate(teamReply ? { ...situation, teamReply } : situation, kept);

  return ledger.db.transact(() => {
    const repeated = delivery && storedDecision(ledger.db, delivery);
    if (repeated) return { decision: repeated, entries: [] };
    const twins = delivery && twinsOf(ledger.db, delivery, situation.digest);
    const echo = twins?.standDown();
    if (delivery && echo) {
      claimDelivery(ledger.db, delivery.key, encipherDecision(delivery, echo));
      return { decision: echo, entries: [] };
    }
    if (lasting) sealPolicyChanges(around.home, ledger, inForce);

    const turn = { state: storedState(ledger.db, event.session), seq: lasting ? ledger.size() : -Date.now() };
    situated.settleIn(turn.state);
    const { own, ruling } = settle(turn, lasting ? ledger : undefined);
    if (ruling.asks) {
      const { text, ...call } = ruling.asks;
      const { actor } = whoseRecords(situation.policy, ledger.identity);
      throw new MustAsk({
        ...call,
        host: event.host,
        session: event.session,
        actor,
        shown: { cwd: event.cwd, ...text },
      });
    }
    const notices = noticesFor(situation, turn.state, inForce.sources, ledger);
    const decision = { ...ruling.decision, toPerson: joined([ruling.decision.toPerson, ...notices]) };

    const entries = entriesOf(own, ruling, situated, ledger.identity);
    if (entries.length > 0) ledger.appendAll(entries);
    if (delivery)
      claimDelivery(ledger.db, delivery.key, encipherDecision(delivery, decision), twins?.markFor(decision));
    return { decision, entries };
  });
}
