// What a host's transcript tells of a session that is past, in terms that hold on every host.
import type { Event, Origin } from './event.ts';

export interface PastEvent {
  event: Event;
  /** In milliseconds since the epoch. */
  time: number;
  /** The same in every copy of the transcript, as when a session is resumed or forked. */
  id: string;
  /** It stands at the transcript's end, where its hook may be yet to come. */
  unfinished?: boolean;
  /** The transcript gives its prompts no id, so `event.prompt` is none that a hook saw. */
  promptInvented?: boolean;
  /** How many characters of a call's output the model was shown. */
  shown?: number;
}

export const TOKEN_KINDS = ['input', 'output', 'cacheRead', 'cacheWrite'] as const;

/** One message of the model, as far as it has come. A transcript may give it many times. */
export interface PastMessage {
  message: string;
  origin: Origin;
  time: number;
  /** A figure that the transcript lacks is absent. */
  tokens: Partial<Record<(typeof TOKEN_KINDS)[number], number>>;
  /** Characters of its text, and of its calls' inputs as JSON. */
  replyChars: number;
  inputChars: number;
}

export type Past = PastEvent | PastMessage;

/** How far reading has come. */
export interface Tally {
  bytes: number;
  /** Lines that were cut short or made no sense. */
  skippedLines: number;
  /** Files that could not be read. */
  unreadable: string[];
}

export const newTally = (): Tally => ({ bytes: 0, skippedLines: 0, unreadable: [] });

/** One session's files, with those of its subagents, as they stood when they were listed. */
export interface Transcript {
  path: string;
  bytes: number;
  modified: number;
  /** In the order of time, and in bounded memory. */
  read(tally: Tally): Iterable<Past>;
}
