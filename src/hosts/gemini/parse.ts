import type { Event, Happening, Origin } from '../../event/event.ts';
import { asText, type JsonObject } from '../../event/json.ts';
import { MAX_WAIT_SECONDS } from '../../policy/policy.ts';
import { commonHappening, commonOrigin } from '../common-events.ts';
import { requestOf } from '../tool-table.ts';
import { fromTranscriptEnd } from '../transcript-tail.ts';
import { sessionFolders } from './folders.ts';
import { TURNED_BACK } from './reply.ts';
import { resultOf } from './results.ts';
import { callOf } from './tools.ts';

export const originOf = (payload: JsonObject): Origin => ({
  ...commonOrigin('gemini', payload),
  folders: sessionFolders(asText(payload.transcript_path) ?? ''),
});

/** The payload runs all texts of the turn together, so a claim that was taken back would still stand in it. */
async function finalMessage(payload: JsonObject): Promise<string> {
  const whole = asText(payload.prompt_response) ?? '';
  const last = await fromTranscriptEnd(asText(payload.transcript_path) ?? '', '"gemini"', ({ type, content }) =>
    type === 'gemini' ? asText(content)?.trim() : undefined,
  );
  return last && whole.trimEnd().endsWith(last) ? last : whole;
}

async function happeningOf(eventName: string, payload: JsonObject): Promise<Happening> {
  switch (eventName) {
    case 'BeforeAgent': {
      const text = asText(payload.prompt) ?? '';
      // Taken for the person's, our own objection would start the count of blocks again, and the turn would never end.
      const isOurs = text.split('\n').includes(TURNED_BACK);
      return isOurs ? commonHappening(eventName, payload) : { type: 'prompt.submitted', text };
    }
    case 'BeforeTool':
      return requestOf(callOf(payload));
    case 'AfterTool': {
      const { call } = callOf(payload);
      const result = resultOf(payload, call);
      return { type: result.outcome === 'failed' ? 'tool.failed' : 'tool.completed', call, result };
    }
    case 'AfterAgent':
      return { type: 'reply.finished', text: await finalMessage(payload), reason: 'end_turn', backgroundTasks: [] };
    default:
      return commonHappening(eventName, payload);
  }
}

export async function parse(eventName: string, payload: JsonObject): Promise<Event> {
  return { ...originOf(payload), patienceMs: MAX_WAIT_SECONDS * 1000, ...(await happeningOf(eventName, payload)) };
}
