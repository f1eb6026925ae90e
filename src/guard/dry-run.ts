import type { Call } from '../event/call.ts';
import type { Crossing, Response } from '../event/decision.ts';
import type { Analysis } from '../event/effect.ts';
import type { Policy } from '../policy/policy.ts';
import type { Place } from '../session/place.ts';
import { analyseCall } from './analyse-call.ts';
import { crossedBoundaries } from './boundaries.ts';
import { rank } from './ladder.ts';
import { judgeEffects } from './rules/judge.ts';

export interface DryRun {
  analysis: Analysis;
  /** The strictest first. */
  rules: Crossing[];
  decision: Response | 'pass';
  /** Under the observe preset, what another would have decided. */
  wouldHave?: Response;
}

function shellCall(command: string): Call {
  const input = { command };
  return { tool: 'Bash', class: 'shell', input, request: input, action: { kind: 'shell', command, dialect: 'posix' } };
}

/** What the guard would answer to a call or a shell command. Nothing is run or recorded. */
export async function dryRun(given: Call | string, cwd: string, place: Place, policy: Policy): Promise<DryRun> {
  const call = typeof given === 'string' ? shellCall(given) : given;
  const situation = { analysis: analyseCall(call, cwd, place, policy), place, policy };
  const rules = rank([...crossedBoundaries(call.tool, situation), ...(await judgeEffects(situation))], policy);
  const strictest = rules[0]?.response;
  const wouldHave = policy.preset === 'observe' && strictest !== 'watch' ? strictest : undefined;
  return { analysis: situation.analysis, rules, decision: wouldHave ? 'watch' : (strictest ?? 'pass'), wouldHave };
}
