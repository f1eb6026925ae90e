import type { Decision } from '../../event/decision.ts';
import type { JsonObject } from '../../event/json.ts';
import { clip } from '../../event/words.ts';
import { hookReply } from '../hook-reply.ts';
import { withheldOutput } from './withhold.ts';

const MAX_CLASSIFIER_CONTEXT = 2000;

const TAKES_CONTEXT = [
  'SessionStart',
  'UserPromptSubmit',
  'PreToolUse',
  'PostToolUse',
  'PostToolUseFailure',
  'SubagentStart',
];

export function reply(eventName: string, decision: Decision, payload: JsonObject): JsonObject | undefined {
  const { action, reason, toAgent, toPerson, toClassifier, withhold } = decision;
  const permission = action === 'ask' || action === 'deny' ? action : undefined;
  const isResult = eventName === 'PostToolUse';
  const general = { ...(action === 'block' && { decision: 'block', reason }), systemMessage: toPerson };
  return hookReply(eventName, general, {
    permissionDecision: permission,
    permissionDecisionReason: permission && reason,
    additionalContext: TAKES_CONTEXT.includes(eventName) ? toAgent : undefined,
    classifierContext: isResult && toClassifier ? clip(toClassifier, MAX_CLASSIFIER_CONTEXT) : undefined,
    updatedToolOutput: isResult && withhold ? withheldOutput(payload, withhold) : undefined,
  });
}
