// The text behind a record's commitments, from the host's own transcript. Nothing of it is stored.
import type { Event } from '../event/event.ts';
import type { Json } from '../event/json.ts';
import type { Body } from '../event/record.ts';
import { newTally, type Transcript } from '../event/transcript.ts';
import { commit } from '../proof/commitment.ts';

const FIELDS = ['prompt', 'input', 'output', 'reply'] as const;

export interface Opened {
  field: string;
  /** Absent if no transcript has it. */
  content?: Json;
  /** False if the transcript has something else for the same call or prompt. */
  matches: boolean;
}

function contentOf(event: Event, field: string): Json | undefined {
  if (field === 'input') return event.type === 'task.notified' || !('call' in event) ? undefined : event.call.input;
  if (field === 'output' && 'result' in event) return event.result.output;
  return 'text' in event ? event.text : undefined;
}

function isSameEvent(event: Event, { type, call, prompt, agent }: Body): boolean {
  if ('call' in event && typeof event.call === 'object') return call !== undefined && event.call.id === call;
  // A prompt's id also covers what is typed while the agent works, and a turn may have several replies.
  return type === 'prompt.submitted' && event.type === type && event.prompt === prompt && event.agent === agent;
}

/** `salt` is the record's own, from its details. */
export function openCommitments(record: Body, salt: string, transcripts: readonly Transcript[]): Opened[] {
  const { commitments = {} } = record;
  const opened = FIELDS.filter((field) => field in commitments).map((field): Opened => ({ field, matches: false }));
  for (const transcript of transcripts) {
    for (const past of transcript.read(newTally())) {
      if (!('event' in past)) continue;
      for (const each of opened.filter(({ matches }) => !matches)) {
        const content = contentOf(past.event, each.field);
        if (content === undefined) continue;
        each.matches = commit(salt, each.field, content) === commitments[each.field];
        if (each.matches || isSameEvent(past.event, record)) each.content = content;
      }
      if (opened.every(({ matches }) => matches)) return opened;
    }
  }
  return opened;
}
