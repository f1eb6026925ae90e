import type { Decision } from '../event/decision.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { Situation, Turn } from '../session/decider.ts';
import { onlyWatches } from '../session/past.ts';
import type { Heard } from './deciders.ts';
import { failsOpen, unchecked } from './faults.ts';
import { type Ruling, ruleOnCall } from './rule-on-call.ts';

export const PROBE_ANSWER = 'Gatelog answered the probe.';

/** Puts texts for one reader together. */
export const joined = (texts: (string | undefined)[]): string | undefined =>
  [...new Set(texts.filter(Boolean))].join('\n') || undefined;

function ruleOnBlocks(opinions: Heard[], observing: boolean): Ruling {
  const blocks = opinions.flatMap(({ block }) => block ?? []);
  if (blocks.length === 0) return { decision: {} };
  const rules = [...new Set(blocks.map(({ rule }) => rule))];
  if (observing) return { decision: {}, fields: { decision: 'watch', rules, wouldHave: 'block' } };
  const reason = joined(blocks.map((block) => block.reason));
  return { decision: { action: 'block', reason }, fields: { decision: 'block', rules } };
}

/** A call that could not be checked in full is refused, unless the policy fails open. */
function ruleOnFault({ event, policy, past }: Situation, opinions: Heard[]): Ruling | undefined {
  const problem = event.type === 'gap' ? event.problem : opinions.find(({ fault }) => fault)?.fault;
  if (problem === undefined) return undefined;
  const isCall = event.type === 'gap' ? event.guarded : event.type === 'tool.requested';
  const decision = unchecked(problem, { isCall, open: failsOpen(policy) || past !== undefined });
  return { decision, fields: decision.action && { decision: 'wall', rules: ['gatelog.unchecked'] } };
}

function ruleOnEvent(situation: Situation, opinions: Heard[], turn: Turn, ledger?: Ledger): Ruling {
  const { event } = situation;
  if (event.type === 'doctor.probed') return { decision: { action: 'deny', reason: PROBE_ANSWER } };
  // Blocked stops are counted in the ledger, and without the count an agent could be turned back for ever.
  const uncounted = !ledger && (event.type === 'reply.finished' || event.type === 'subagent.finished');
  if (event.type !== 'tool.requested') return ruleOnBlocks(opinions, onlyWatches(situation) || uncounted);
  const crossings = opinions.flatMap((opinion) => opinion.crossings ?? []);
  return ruleOnCall(crossings, { ...turn, situation, event, ledger });
}

/** Makes one ruling of all the opinions. Without a `ledger`, no review can open or be spent. */
export function rule(situation: Situation, opinions: Heard[], turn: Turn, ledger?: Ledger): Ruling {
  const fault = ruleOnFault(situation, opinions);
  const ruling = fault?.decision.action ? fault : ruleOnEvent(situation, opinions, turn, ledger);
  const voices = [ruling.decision, fault?.decision ?? {}, ...opinions];
  const said = (to: 'toAgent' | 'toPerson' | 'toClassifier'): string | undefined =>
    joined(voices.map((voice) => voice[to]));
  const withhold = onlyWatches(situation) ? undefined : joined(opinions.map((each) => each.withhold));
  const decision: Decision = {
    ...ruling.decision,
    toAgent: said('toAgent'),
    toPerson: said('toPerson'),
    toClassifier: said('toClassifier'),
    withhold,
  };
  const unkept = { details: { command: undefined, commandLength: undefined } };
  const holdsSecret = opinions.some((opinion) => opinion.holdsSecret);
  const parts: Omit<Ruling, 'decision'>[] = [...opinions, ruling, holdsSecret ? unkept : {}];
  return {
    decision,
    fields: Object.assign({}, ...parts.map(({ fields }) => fields)),
    details: Object.assign({}, ...parts.map(({ details }) => details)),
    asks: ruling.asks && holdsSecret ? { ...ruling.asks, text: {} } : ruling.asks,
    records: parts.flatMap(({ records }) => records ?? []),
  };
}
