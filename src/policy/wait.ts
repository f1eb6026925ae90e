import * as z from 'zod/mini';
import { MAX_WAIT_SECONDS } from './policy.ts';

const USUAL_SECONDS = 300;

function secondsOf(given: unknown): number {
  if (typeof given === 'boolean') return given ? USUAL_SECONDS : 0;
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?) *([sm]?)$/i.exec(String(given).trim()) ?? [];
  return amount === undefined ? -1 : Number(amount) * (unit.toLowerCase() === 'm' ? 60 : 1);
}

/** Seconds, from `90`, `"90s"`, `"5m"` or `true`. */
export const wait = z.pipe(z.unknown(), z.transform(secondsOf)).check(
  z.refine((seconds) => seconds >= 0 && seconds <= MAX_WAIT_SECONDS, {
    error: `wait must be true, or a time of at most ${MAX_WAIT_SECONDS} seconds, such as 90 or "5m"`,
  }),
);
