import type { Crossing } from '../../event/decision.ts';
import type { Situation } from '../../session/decider.ts';
import { UNCHECKED } from './all.ts';

/** The built-in rules that a call's effects cross. */
export async function judgeEffects({
  analysis,
}: Pick<Situation, 'analysis' | 'place' | 'policy'>): Promise<Crossing[]> {
  const { id, response, reason, safer } = UNCHECKED;
  return analysis.unchecked ? [{ rule: id, response, reason: `${reason}: ${analysis.unchecked}.`, safer }] : [];
}
