import type { Decision } from '../../event/decision.ts';
import type { JsonObject } from '../../event/json.ts';
import { hookReply } from '../hook-reply.ts';

const TAKES_CONTEXT = ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'SubagentStart'];

export function reply(eventName: string, decision: Decision): JsonObject | undefined {
  const { action, reason, toAgent, toPerson, withhold } = decision;
  // Codex runs the tool on `ask`, so that word is never sent.
  const refuses = action === 'deny' || action === 'ask';
  // After a call, the reason of a block takes the place of its output.
  const blocked = action === 'block' ? reason : eventName === 'PostToolUse' ? withhold : undefined;
  return hookReply(
    eventName,
    { ...(blocked && { decision: 'block', reason: blocked }), systemMessage: toPerson },
    {
      ...(refuses && { permissionDecision: 'deny', permissionDecisionReason: reason }),
      additionalContext: TAKES_CONTEXT.includes(eventName) ? toAgent : undefined,
    },
  );
}
