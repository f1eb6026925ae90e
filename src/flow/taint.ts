import { GatelogError } from '../event/error.ts';
import type { Draft } from '../event/record.ts';
import type { State, StateReader } from '../session/state.ts';
import type { Source } from './source.ts';

const TAINT = 'flow.taint';
const CLEARED = 'flow.cleared';
const MAX_PASSAGES = 200;

/** What a session has been exposed to, each with where it came from. */
export type Taint = {
  /** The first untrusted content. */
  untrusted?: Source;
  /** The first credentials. */
  credentials?: Source;
  /** The latest injected instructions, with the rules that found them and keyed hashes of all the passages so far. */
  hostile?: Source & { rules: string[]; passages: string[] };
};

export const readTaint = (state: StateReader): Taint => state.get<Taint>(TAINT) ?? {};

/** Adds what is news to the session's taint, and gives the records that seal it. */
export function raiseTaint(state: State, { untrusted, credentials, hostile }: Taint): Draft[] {
  if (!untrusted && !credentials && !hostile) return [];
  const taint = readTaint(state);
  const earlier = taint.hostile?.passages ?? [];
  const passages = hostile?.passages.filter((passage) => !earlier.includes(passage)) ?? [];
  const news: Taint = {
    ...(untrusted && !taint.untrusted && { untrusted }),
    ...(credentials && !taint.credentials && { credentials }),
    ...(hostile &&
      passages.length && { hostile: { ...hostile, passages: [...earlier, ...passages].slice(-MAX_PASSAGES) } }),
  };
  const raised = Object.entries(news);
  if (raised.length) state.set(TAINT, '', { ...taint, ...news });
  return raised.map(([mark, { origin, seq, tool }]) => ({
    type: 'taint.raised',
    fields: { taint: mark, origin, about: seq, tool },
  }));
}

/** The passages that a person has called false alarms. */
export const clearedPassages = (state: StateReader): string[] => state.get<string[]>(CLEARED) ?? [];

/**
 * Calls off a false alarm: the session is no longer hostile, and the same passages will not make it so again. That it
 * has seen untrusted content and credentials stays true. Only a person may do this, so the caller must have made sure
 * of one, and seals the record. `seen` is the `seq` of the alarm that they were shown: a later one is not cleared unseen.
 */
export function clearAlarm(state: State, seen: number): Draft {
  const { hostile, ...rest } = readTaint(state);
  if (hostile?.seq !== seen) {
    throw new GatelogError('conflict', 'The session’s alarm has changed since it was shown.', 'Look at it again.');
  }
  state.set(TAINT, '', rest);
  state.set(CLEARED, '', [...clearedPassages(state), ...hostile.passages].slice(-MAX_PASSAGES));
  return { type: 'taint.cleared', fields: { taint: 'hostile', about: hostile.seq } };
}
