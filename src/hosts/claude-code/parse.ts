import { homedir } from 'node:os';
import { resolve } from 'node:path';
import type { Event, Happening, Origin } from '../../event/event.ts';
import { asList, asObject, asText, type JsonObject } from '../../event/json.ts';
import { MAX_WAIT_SECONDS } from '../../policy/policy.ts';
import { asId, asWord, UnreadablePayload } from '../payload.ts';
import { sessionFolders } from './folders.ts';
import { failureOf, promptOf, successOf } from './results.ts';
import { callOf } from './tools.ts';

export const PROBE_TOOL = 'GatelogProbe';

/** In these permission modes, a hook's question may not reach a person. */
const UNATTENDED_MODES = ['auto', 'dontAsk'];

export function originOf(payload: JsonObject): Origin {
  const agent = asId(payload.agent_id);
  const transcriptPath = asText(payload.transcript_path);
  return {
    host: 'claude-code',
    session: asId(payload.session_id) ?? '',
    cwd: resolve(homedir(), asText(payload.cwd) ?? ''),
    agent,
    agentType: asId(payload.agent_type),
    prompt: asId(payload.prompt_id),
    model: asId(payload.model),
    transcriptPath: asText(payload.agent_transcript_path) ?? transcriptPath,
    folders: sessionFolders(transcriptPath ?? ''),
    addedFolder: payload.hook_event_name === 'DirectoryAdded' ? asText(payload.directory) : undefined,
    canAsk: !UNATTENDED_MODES.includes(asText(payload.permission_mode) ?? ''),
  };
}

function requestOf(payload: JsonObject): Happening {
  const { call, complete } = callOf(payload);
  if (!complete) throw new UnreadablePayload('malformed', 'the event does not say what the call would do');
  return call.tool === PROBE_TOOL ? { type: 'doctor.probed' } : { type: 'tool.requested', call };
}

function replyOf(type: 'reply.finished' | 'subagent.finished', payload: JsonObject): Happening {
  const running = asList(payload.background_tasks).map(asObject);
  return {
    type,
    text: asText(payload.last_assistant_message) ?? '',
    // Stop fires only when the model ends its turn; every other end is a StopFailure.
    reason: asWord(payload.stop_reason) ?? 'end_turn',
    backgroundTasks: running.flatMap(({ id }) => asId(id) ?? []),
  };
}

function happeningOf(eventName: string, payload: JsonObject): Happening {
  switch (eventName) {
    case 'SessionStart':
      return { type: 'session.started', source: asWord(payload.source) };
    case 'SessionEnd':
      return { type: 'session.ended', reason: asWord(payload.reason) };
    case 'UserPromptSubmit':
      return promptOf(asText(payload.prompt) ?? '');
    case 'PreToolUse':
    case 'PreSkillShellCommand':
      return requestOf(payload);
    case 'PostToolUse': {
      const { call } = callOf(payload);
      return { type: 'tool.completed', call, result: successOf(payload, call) };
    }
    case 'PostToolUseFailure': {
      const { call } = callOf(payload);
      return { type: 'tool.failed', call, result: failureOf(payload, call) };
    }
    case 'PermissionDenied':
      return { type: 'tool.denied', call: callOf(payload).call };
    case 'PostToolBatch':
      return { type: 'batch.closed', calls: asList(payload.tool_calls).map((each) => callOf(asObject(each)).call) };
    case 'SubagentStart':
      return { type: 'subagent.started' };
    case 'SubagentStop':
      return replyOf('subagent.finished', payload);
    case 'Stop':
      return replyOf('reply.finished', payload);
    case 'StopFailure':
      return {
        type: 'reply.failed',
        reason: asWord(payload.error),
        text: asText(payload.last_assistant_message) ?? '',
      };
    case 'PreCompact':
      return {
        type: 'compaction.started',
        trigger: asWord(payload.trigger),
        text: asText(payload.custom_instructions),
      };
    case 'PostCompact':
      return { type: 'compaction.finished', trigger: asWord(payload.trigger), text: asText(payload.compact_summary) };
    case 'ConfigChange':
      return {
        type: 'settings.changed',
        source: asWord(payload.source),
        path: asText(payload.file_path),
        disconnects: false,
      };
    default:
      return { type: 'host.event', name: asWord(eventName) ?? 'other', payload };
  }
}

export function parse(eventName: string, payload: JsonObject): Event {
  const happening = happeningOf(eventName, payload);
  const origin = originOf(payload);
  // A skill's inline command has no permission prompt of its own.
  const canAsk = origin.canAsk && eventName !== 'PreSkillShellCommand';
  const patienceMs = eventName === 'PreToolUse' ? MAX_WAIT_SECONDS * 1000 : undefined;
  return { ...origin, canAsk, patienceMs, ...happening };
}
