import type { Event, Happening, Origin } from '../../event/event.ts';
import { asText, type JsonObject } from '../../event/json.ts';
import { MAX_WAIT_SECONDS } from '../../policy/policy.ts';
import { commonHappening, commonOrigin } from '../common-events.ts';
import { asId } from '../payload.ts';
import { requestOf } from '../tool-table.ts';
import { resultOf } from './results.ts';
import { callOf } from './tools.ts';

export const originOf = (payload: JsonObject): Origin => ({
  ...commonOrigin('codex', payload),
  prompt: asId(payload.turn_id),
});

async function happeningOf(eventName: string, payload: JsonObject): Promise<Happening> {
  switch (eventName) {
    case 'UserPromptSubmit': {
      const text = asText(payload.prompt) ?? '';
      // A subagent's prompt is written by the agent that started it.
      return payload.agent_id ? { type: 'task.notified', text } : { type: 'prompt.submitted', text };
    }
    case 'PreToolUse':
      return requestOf(callOf(payload));
    case 'PostToolUse': {
      const { call } = callOf(payload);
      const result = await resultOf(payload, call);
      return { type: result.outcome === 'failed' ? 'tool.failed' : 'tool.completed', call, result };
    }
    default:
      return commonHappening(eventName, payload);
  }
}

export async function parse(eventName: string, payload: JsonObject): Promise<Event> {
  return { ...originOf(payload), patienceMs: MAX_WAIT_SECONDS * 1000, ...(await happeningOf(eventName, payload)) };
}
