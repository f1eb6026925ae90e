// Which recorded call, if any, explains what a witness saw.
import { HOUR_MS } from '../../ledger/tally.ts';
import type { SightingTable } from '../store/witness-schema.ts';

/** How far two clocks may differ, with the time that a service takes to note an act. */
export const SKEW_MS = 2 * 60_000;
/** For so long, a refusal counts against an act, and a call with no end in sight accounts for one. */
export const REACH_MS = HOUR_MS;
/** The longest that a call is taken to run. */
export const LONGEST_MS = 4 * HOUR_MS;

export interface RecordedCall {
  log: number;
  seq: number;
  /** Whose device made it. Null for a shared machine. */
  member: string | null;
  acts: string[];
  decision: string;
  start: number;
  end?: { time: number; outcome: string; pushed: string[] };
}

export type Seen = Pick<SightingTable, 'time' | 'member' | 'tip' | 'moved'> & { acts: string[] };
export type Explanation = Pick<SightingTable, 'status' | 'basis' | 'log' | 'seq'>;

const UNRECORDED: Explanation = { status: 'unrecorded', basis: null, log: null, seq: null };

/** A hold that waited and was approved has an end. An `ask` without one has not been answered. */
function fateOf({ decision, end }: RecordedCall): 'ran' | 'refused' | undefined {
  if (decision === 'wall') return 'refused';
  if (end) return end.outcome === 'denied' ? 'refused' : 'ran';
  return decision === 'hold' ? 'refused' : decision === 'ask' ? undefined : 'ran';
}

/** Higher for a better explanation, and 0 for none. */
function strengthOf(seen: Seen, call: RecordedCall): number {
  const { start, end } = call;
  const fate = fateOf(call);
  const isOver = fate === 'ran' && end && end.outcome !== 'background';
  if (!fate || seen.time < start - SKEW_MS || seen.time > (isOver ? end.time + SKEW_MS : start + REACH_MS)) return 0;
  const pushed = end?.pushed ?? [];
  if (pushed.some((tip) => seen.tip?.startsWith(tip))) return 5;
  const shared = call.acts.filter(
    (act) => seen.acts.includes(act) && !(act === 'git.push' && seen.moved && pushed.length > 0),
  );
  if (shared.length === 0) return 0;
  if (seen.member !== null && call.member !== null) return seen.member !== call.member ? 0 : fate === 'ran' ? 4 : 3;
  // That somebody was refused something unspecific says nothing about a stranger's act.
  return fate === 'ran' ? 2 : Number(shared.some((act) => !act.endsWith('.any')));
}

/** The same commit counts most, then the same person, then the time alone. Among equals, the nearest does. */
export function explain(seen: Seen, calls: readonly RecordedCall[]): Explanation {
  let best: { call: RecordedCall; strength: number } | undefined;
  const distance = ({ start }: RecordedCall): number => Math.abs(seen.time - start);
  for (const call of calls) {
    const strength = strengthOf(seen, call);
    const isNearer = best && strength === best.strength && distance(call) < distance(best.call);
    if (strength > (best?.strength ?? 0) || isNearer) best = { call, strength };
  }
  if (!best) return UNRECORDED;
  const { call, strength } = best;
  const basis = strength === 5 ? 'commit' : strength > 2 ? 'person' : 'time';
  return { status: fateOf(call) === 'ran' ? 'recorded' : 'refused', basis, log: call.log, seq: call.seq };
}
