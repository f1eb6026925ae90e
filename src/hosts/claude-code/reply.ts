import type { Decision } from '../../event/decision.ts';
import type { JsonObject } from '../../event/json.ts';
import { clip } from '../../event/words.ts';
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

function ifAny(members: JsonObject): JsonObject | undefined {
  return Object.values(members).some((value) => value !== undefined) ? members : undefined;
}

export function reply(eventName: string, decision: Decision, payload: JsonObject): JsonObject | undefined {
  const { action, reason, toAgent, toPerson, toClassifier, withhold } = decision;
  const permission = action === 'ask' || action === 'deny' ? action : undefined;
  const isResult = eventName === 'PostToolUse';
  const specific = ifAny({
    permissionDecision: permission,
    permissionDecisionReason: permission && reason,
    additionalContext: TAKES_CONTEXT.includes(eventName) ? toAgent : undefined,
    classifierContext: isResult && toClassifier ? clip(toClassifier, MAX_CLASSIFIER_CONTEXT) : undefined,
    updatedToolOutput: isResult && withhold ? withheldOutput(payload, withhold) : undefined,
  });
  return ifAny({
    ...(action === 'block' && { decision: 'block', reason }),
    systemMessage: toPerson,
    hookSpecificOutput: specific && { hookEventName: eventName, ...specific },
  });
}
