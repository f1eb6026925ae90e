import { asObject, isObject } from '../../../event/json.ts';
import type { Past, Tally } from '../../../event/transcript.ts';
import { ifPossible } from '../../../system/attempt.ts';
import { readText } from '../../../system/files.ts';
import { linesOf } from '../../../system/lines.ts';
import { asId, MAX_PAYLOAD_BYTES } from '../../payload.ts';
import { Thread } from './thread.ts';

/** A line may hold a call's output twice. */
const MAX_LINE_BYTES = 2 * MAX_PAYLOAD_BYTES;

export interface TranscriptFile {
  path: string;
  bytes: number;
  /** The time of its first line, or 0. */
  started: number;
}

function agentTypeOf(path: string): string | undefined {
  const about = ifPossible(() => JSON.parse(readText(path.replace(/\.jsonl$/i, '.meta.json')) ?? '{}'));
  return asId(asObject(about).agentType);
}

function* readFile(main: string, { path, bytes }: TranscriptFile, tally: Tally): Generator<Past> {
  // Old versions mix the lines of subagents into the session's own file.
  const threads = new Map<string | undefined, Thread>();
  const follow = (text: string): Past[] | undefined => {
    const line: unknown = JSON.parse(text);
    if (!isObject(line) || typeof line.type !== 'string') return undefined;
    const agent = line.isSidechain === true ? (asId(line.agentId) ?? 'subagent') : undefined;
    const thread = threads.get(agent) ?? new Thread(main, agent, agent && (agentTypeOf(path) ?? 'unknown'));
    threads.set(agent, thread);
    return thread.follow(line);
  };
  try {
    for (const [raw, length] of linesOf(path, bytes, MAX_LINE_BYTES)) {
      tally.bytes += length;
      const text = raw?.trim();
      const told = text === '' ? [] : text && ifPossible(() => follow(text));
      if (told) yield* told;
      else tally.skippedLines++;
    }
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    tally.unreadable.push(path);
  }
  for (const thread of threads.values()) yield* thread.finish();
}

/** Merges a session's files by time. Each is opened only when its time comes, since there may be hundreds. */
export function* readSession(main: string, files: TranscriptFile[], tally: Tally): Generator<Past> {
  const lanes = files.map((file) => ({ time: file.started, rest: readFile(main, file, tally), next: [] as Past[] }));
  try {
    while (lanes.length > 0) {
      const lane = lanes.reduce((first, each) => (each.time < first.time ? each : first));
      yield* lane.next;
      const { done, value } = lane.rest.next();
      if (done) lanes.splice(lanes.indexOf(lane), 1);
      else [lane.time, lane.next] = [value.time, [value]];
    }
  } finally {
    for (const { rest } of lanes) rest.return(undefined);
  }
}
