import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import type { Situation } from '../session/decider.ts';
import type { State } from '../session/state.ts';
import { statIfThere } from '../system/files.ts';

const KIND = 'transcript';
const DEADLINE_MS = 10_000;

/** The bytes `from` up to `to` of the host's transcript, by their SHA-256 in hex. */
export interface Gain {
  from: number;
  to: number;
  hash: string;
  /** Notes that the next gain starts here. */
  advance(state: State): void;
}

/** What the transcript has gained since the last reply. Nothing if it cannot be read in time; the next reply covers it. */
export async function transcriptGain({ event, state, digest }: Situation): Promise<Gain | undefined> {
  const path = event.transcriptPath ?? '';
  const stats = statIfThere(path);
  if (!stats?.isFile()) return undefined;
  const seen = state.get<number>(KIND, digest(path)) ?? 0;
  const from = seen <= stats.size ? seen : 0;
  const hash = createHash('sha256');
  let to = from;
  try {
    for await (const chunk of createReadStream(path, { start: from, signal: AbortSignal.timeout(DEADLINE_MS) })) {
      hash.update(chunk);
      to += chunk.length;
    }
  } catch {
    return undefined;
  }
  return { from, to, hash: hash.digest('hex'), advance: (next) => next.set(KIND, digest(path), to) };
}
