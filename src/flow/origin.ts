import type { Call } from '../event/call.ts';
import type { Analysis, Effect, SendEffect } from '../event/effect.ts';
import { isOwnTool } from '../guard/own-tools.ts';
import { isTrustedTool } from '../guard/tags.ts';
import type { Situation } from '../session/decider.ts';
import { isForeign, isMarkedTrusted } from './files.ts';
import type { SourceOrigin } from './source.ts';

export const sendsOf = ({ effects }: Analysis): (Effect & SendEffect)[] =>
  effects.filter((effect) => effect.kind === 'send');

/** The files whose content a call may show. */
export function readsOf({ effects }: Analysis): string[] {
  return effects.flatMap((effect) =>
    effect.kind === 'read' && effect.shown !== false && !effect.unresolved ? effect.path : [],
  );
}

/** Whether a call brings back what others wrote. An install or a push prints only its own progress. */
const fetches = (analysis: Analysis): boolean =>
  sendsOf(analysis).some(({ purpose }) => purpose === undefined || purpose === 'service');

/** Whether all that a call returns is trusted: by the policy, as a skill, or as the agent's own plans and lists. */
export function isVouchedFor(situation: Situation, call: Call): boolean {
  const bookkeeping = call.class === 'other' && situation.analysis.tags?.includes('harmless');
  if (isTrustedTool(situation.policy, call.tool) || call.class === 'skill' || bookkeeping) return true;
  const reads = call.action.kind === 'files' ? readsOf(situation.analysis) : [];
  return reads.length > 0 && reads.every((path) => isMarkedTrusted(situation, path));
}

/** Where a call's output comes from. */
export function originOf(situation: Situation, call: Call): SourceOrigin {
  if (isVouchedFor(situation, call) || isOwnTool(call)) return 'project';
  if (call.class === 'network') return 'web';
  if (call.class === 'mcp') return 'mcp';
  if (call.class === 'agent_dispatch') return 'task';
  if (call.class === 'other') return 'tool';
  if (fetches(situation.analysis)) return 'network';
  const foreign = (path: string): boolean => isForeign(situation, path) && !isMarkedTrusted(situation, path);
  return readsOf(situation.analysis).slice(0, 50).some(foreign) ? 'outside' : 'project';
}
