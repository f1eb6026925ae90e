import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../event/error.ts';
import { plain } from '../event/words.ts';
import { applyRetention } from './logs/retention.ts';
import { sumFreshTallies } from './logs/tallies.ts';
import { streamDue } from './siem/stream.ts';
import type { Keeping } from './vault.ts';
import { matchDue } from './witnesses/match.ts';

/** Between two rounds of a chore that has more to do, requests get their turn. */
const BREATH_MS = 5;

/** `round` says whether more waits. A failure is told once, for as long as it lasts. */
async function repeat(
  name: string,
  pauseMs: number,
  round: () => Promise<unknown>,
  signal: AbortSignal,
): Promise<void> {
  let told: string | undefined;
  for (let wait = 1000; await sleep(wait, true, { signal, ref: false }).catch(() => false); ) {
    try {
      wait = (await round()) ? BREATH_MS : pauseMs;
      told = undefined;
    } catch (error) {
      wait = Math.min(pauseMs, 60_000);
      if (told !== messageOf(error))
        console.error(plain(`${name} failed, and will be tried again: ${messageOf(error)}`));
      told = messageOf(error);
    }
  }
}

/** What every replica does unasked. The database orders them. Gives the way to stop, which waits for what is under way. */
export function startChores({ store, vault }: Keeping): () => Promise<void> {
  const stopping = new AbortController();
  const { signal } = stopping;
  const running = Promise.all([
    repeat('Matching', 1000, () => matchDue(store), signal),
    repeat('Streaming to a SIEM', 1000, () => streamDue({ store, vault, signal }), signal),
    repeat('Summing tallies', 1000, () => sumFreshTallies(store), signal),
    repeat('Retention', 3_600_000, () => applyRetention(store, Date.now(), signal), signal),
  ]);
  return async () => {
    stopping.abort();
    await running;
  };
}
