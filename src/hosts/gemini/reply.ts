import { joined } from '../../engine/rule.ts';
import type { Decision } from '../../event/decision.ts';
import type { JsonObject } from '../../event/json.ts';
import { hookReply } from '../hook-reply.ts';

/** Gemini CLI sends the reason for turning a reply back as a new prompt. This line tells it from the person's. */
export const TURNED_BACK = '(This message is from Gatelog, not from the person.)';

const TAKES_CONTEXT = ['SessionStart', 'BeforeAgent', 'AfterTool'];

function denial(eventName: string, { action, reason, withhold, toAgent }: Decision): string | undefined {
  // The reason takes the place of the output, and of any context that would have followed it.
  if (eventName === 'AfterTool') return withhold && joined([withhold, toAgent]);
  return action && (eventName === 'AfterAgent' ? `${reason}\n${TURNED_BACK}` : reason);
}

export function reply(eventName: string, decision: Decision): JsonObject | undefined {
  const { toAgent, toPerson } = decision;
  const reason = denial(eventName, decision);
  // Nothing reaches the model before a call that runs, so the person hears it instead.
  const systemMessage = toPerson ?? (eventName === 'BeforeTool' && !reason ? toAgent : undefined);
  return hookReply(
    eventName,
    { ...(reason && { decision: 'deny', reason }), systemMessage },
    { additionalContext: TAKES_CONTEXT.includes(eventName) && !reason ? toAgent : undefined },
  );
}
