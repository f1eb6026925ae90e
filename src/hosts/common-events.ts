// The events and members that mean the same on every host that has them.
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import type { Happening, Origin } from '../event/event.ts';
import { asList, asObject, asText, type JsonObject } from '../event/json.ts';
import { asId, asWord } from './payload.ts';

/** It cannot ask: a host that pauses for the person says so itself. */
export const commonOrigin = (host: string, payload: JsonObject): Origin => ({
  host,
  session: asId(payload.session_id) ?? '',
  cwd: resolve(homedir(), asText(payload.cwd) ?? ''),
  agent: asId(payload.agent_id),
  agentType: asId(payload.agent_type),
  model: asId(payload.model),
  transcriptPath: asText(payload.agent_transcript_path) ?? asText(payload.transcript_path),
  canAsk: false,
});

function replyOf(type: 'reply.finished' | 'subagent.finished', payload: JsonObject): Happening {
  const running = asList(payload.background_tasks).map(asObject);
  return {
    type,
    text: asText(payload.last_assistant_message) ?? '',
    // Stop fires only when the model ends its turn.
    reason: asWord(payload.stop_reason) ?? 'end_turn',
    backgroundTasks: running.flatMap(({ id }) => asId(id) ?? []),
  };
}

export function commonHappening(eventName: string, payload: JsonObject): Happening {
  switch (eventName) {
    case 'SessionStart':
      return { type: 'session.started', source: asWord(payload.source) };
    case 'SessionEnd':
      return { type: 'session.ended', reason: asWord(payload.reason) };
    case 'SubagentStart':
      return { type: 'subagent.started' };
    case 'SubagentStop':
      return replyOf('subagent.finished', payload);
    case 'Stop':
      return replyOf('reply.finished', payload);
    case 'PreCompact':
      return {
        type: 'compaction.started',
        trigger: asWord(payload.trigger),
        text: asText(payload.custom_instructions),
      };
    case 'PostCompact':
      return { type: 'compaction.finished', trigger: asWord(payload.trigger), text: asText(payload.compact_summary) };
    default:
      return { type: 'host.event', name: asWord(eventName) ?? 'other', payload };
  }
}
