import { setTimeout as sleep } from 'node:timers/promises';

/** Polls until `look` finds something, and returns it. */
export async function until<Found>(
  what: string,
  look: () => Found | Promise<Found>,
  timeoutMs = 30_000,
): Promise<NonNullable<Found>> {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(20)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`Timed out waiting for ${what}.`);
}
