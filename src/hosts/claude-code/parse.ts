import type { Event, Happening, Origin } from '../../event/event.ts';
import { asList, asObject, asText, type JsonObject } from '../../event/json.ts';
import { MAX_WAIT_SECONDS } from '../../policy/policy.ts';
import { commonHappening, commonOrigin } from '../common-events.ts';
import { asId, asWord } from '../payload.ts';
import { requestOf } from '../tool-table.ts';
import { sessionFolders } from './folders.ts';
import { failureOf, promptOf, successOf } from './results.ts';
import { callOf } from './tools.ts';

/** In these permission modes, a hook's question may not reach a person. */
const UNATTENDED_MODES = ['auto', 'dontAsk'];

export function originOf(payload: JsonObject): Origin {
  const transcriptPath = asText(payload.transcript_path);
  return {
    ...commonOrigin('claude-code', payload),
    prompt: asId(payload.prompt_id),
    folders: sessionFolders(transcriptPath ?? ''),
    addedFolder: payload.hook_event_name === 'DirectoryAdded' ? asText(payload.directory) : undefined,
    canAsk: !UNATTENDED_MODES.includes(asText(payload.permission_mode) ?? ''),
  };
}

function happeningOf(eventName: string, payload: JsonObject): Happening {
  switch (eventName) {
    case 'UserPromptSubmit':
      return promptOf(asText(payload.prompt) ?? '');
    case 'PreToolUse':
    case 'PreSkillShellCommand':
      return requestOf(callOf(payload));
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
    case 'StopFailure':
      return {
        type: 'reply.failed',
        reason: asWord(payload.error),
        text: asText(payload.last_assistant_message) ?? '',
      };
    case 'ConfigChange':
      return {
        type: 'settings.changed',
        source: asWord(payload.source),
        path: asText(payload.file_path),
        disconnects: false,
      };
    default:
      return commonHappening(eventName, payload);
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
