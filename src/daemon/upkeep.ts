import { setTimeout as sleep } from 'node:timers/promises';
import type { Engine } from '../engine/engine.ts';
import { forgetOldDeliveries } from '../ledger/deliveries.ts';
import { forgetOldSessions } from '../session/stored-state.ts';
import { ifPossible } from '../system/attempt.ts';
import { BackgroundSync } from '../team/device/background.ts';

const CHECKPOINT_DELAY_MS = 250;
const LAST_SYNC_MS = 2000;
const TIDY_EVERY_MS = 30_000;

/** The work that follows events. It runs only after one, so an idle daemon outside a team uses no CPU. */
export class Upkeep {
  private timer?: NodeJS.Timeout;
  private tidied = -Infinity;
  private readonly sync: BackgroundSync;

  constructor(private readonly engine: Engine) {
    this.sync = new BackgroundSync(engine.home, engine.keeper);
  }

  afterEvent(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.tidy();
      void this.engine.keeper.checkpoint().then(() => this.sync.afterCheckpoint());
    }, CHECKPOINT_DELAY_MS);
  }

  /** It only frees space, so a failure can wait for the next round. */
  private tidy(): void {
    const db = this.engine.keeper.current?.db;
    if (!db || performance.now() - this.tidied < TIDY_EVERY_MS) return;
    if (this.tidied < 0) ifPossible(() => forgetOldSessions(db));
    this.tidied = performance.now();
    ifPossible(() => forgetOldDeliveries(db));
  }

  /** Signs what is sealed, gives a team's server a moment to take it, and lets go of the ledger. */
  async finish(): Promise<void> {
    clearTimeout(this.timer);
    await this.engine.keeper.checkpoint();
    await Promise.race([this.sync.finish(), sleep(LAST_SYNC_MS, undefined, { ref: false })]);
    await this.engine.keeper.finish();
  }
}
