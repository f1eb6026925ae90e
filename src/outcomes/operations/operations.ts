import type { Call } from '../../event/call.ts';
import type { Json } from '../../event/json.ts';
import type { Contract } from '../../policy/contract.ts';
import type { Kept, Settle, Situation, WideDecider } from '../../session/decider.ts';
import { type CallEnd, madeBy } from '../adopt.ts';
import { callsGatelog } from '../own-calls.ts';
import { consequenceOf } from './consequence.ts';
import { contractsOf } from './contracts.ts';
import { triggersOf } from './triggers.ts';
import { AWAITED, WATCHED } from './watched.ts';

/** A call that is refused never ends, so its entry has to age out. */
const MAX_AWAITED = 50;

const setOffBy = (call: Call, situation: Situation): Contract[] =>
  contractsOf(situation.policy).filter((contract) => triggersOf(contract, call, situation).length > 0);

function beforeCall(call: Call, situation: Situation): Settle | undefined {
  const contracts = setOffBy(call, situation);
  const consequence = consequenceOf(call, situation.analysis) ?? (contracts.length ? 'triggers' : undefined);
  if (!consequence) return undefined;
  return ({ state, seq }) => {
    if (contracts.length) {
      state.set(AWAITED, String(seq), contracts as Json);
      state.keepNewest(AWAITED, MAX_AWAITED);
    }
    return { fields: { consequence } };
  };
}

/** Most calls have nothing to do with an operation, and load none of its code. */
async function endOfCall(event: CallEnd, situation: Situation, { db }: Kept): Promise<Settle | undefined> {
  const { call } = event;
  const [now, isConsequential] = [setOffBy(call, situation), consequenceOf(call, situation.analysis) !== undefined];
  const mayMatter =
    now.length > 0 ||
    callsGatelog(call, situation.analysis) ||
    situation.state.list(AWAITED).length > 0 ||
    (isConsequential && situation.state.list(WATCHED).length > 0) ||
    /\bop_[\da-f]{12}\b/.test(event.result.text ?? '');
  if (!mayMatter) return undefined;
  const { afterCall } = await import('./after-call.ts');
  return (turn) => {
    const key = String(turn.request);
    const contracts = (turn.state.get(AWAITED, key) as Contract[] | undefined) ?? now;
    turn.state.delete(AWAITED, key);
    const made = madeBy('operations', db, situation, event, turn.request);
    if (made.length + contracts.length === 0 && !isConsequential) return undefined;
    return afterCall(made, contracts, { ...turn, db, situation, event });
  };
}

/** Follows a session's operations: opens those that a call sets off, and verifies them when the agent stops. */
export const operations: WideDecider = async (situation, kept) => {
  const { event, state } = situation;
  switch (event.type) {
    case 'tool.requested':
      return beforeCall(event.call, situation);
    case 'tool.completed':
    case 'tool.failed':
      return endOfCall(event, situation, kept);
    case 'prompt.submitted':
      return (turn) => void turn.state.delete(AWAITED);
    case 'reply.finished':
      if (state.list(WATCHED).length === 0) return undefined;
      return (await import('./at-stop.ts')).verifyAtStop({ ...event, type: event.type }, situation, kept);
    default:
      return undefined;
  }
};
