import type { Engine } from '../engine/engine.ts';
import { forgetOldDeliveries } from '../ledger/deliveries.ts';
import { forgetOldSessions } from '../session/stored-state.ts';
import { ifPossible } from '../system/attempt.ts';

const CHECKPOINT_DELAY_MS = 250;
const TIDY_EVERY_MS = 10 * 60 * 1000;

/** The work that follows events. It runs only after one, so an idle daemon uses no CPU. */
export class Upkeep {
  private timer?: NodeJS.Timeout;
  private tidied = -Infinity;

  constructor(
    private readonly engine: Engine,
    private readonly afterCheckpoint: () => void,
  ) {}

  afterEvent(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.tidy();
      void this.engine.keeper.checkpoint().then(this.afterCheckpoint);
    }, CHECKPOINT_DELAY_MS);
  }

  /** It only frees space, so a failure can wait for the next round. */
  private tidy(): void {
    const db = this.engine.keeper.current?.db;
    if (!db || performance.now() - this.tidied < TIDY_EVERY_MS) return;
    this.tidied = performance.now();
    for (const forget of [forgetOldDeliveries, forgetOldSessions]) ifPossible(() => forget(db));
  }

  stop(): void {
    clearTimeout(this.timer);
  }
}
