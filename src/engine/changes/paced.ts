import { setImmediate as pause } from 'node:timers/promises';

const SLICE_MS = 5;

/** A long loop that lets other sessions' events in. */
export async function paced<Item>(items: Iterable<Item>, work: (item: Item) => void): Promise<void> {
  let resumed = performance.now();
  for (const item of items) {
    work(item);
    if (performance.now() - resumed < SLICE_MS) continue;
    await pause();
    resumed = performance.now();
  }
}
