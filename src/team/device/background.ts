import type { LedgerKeeper } from '../../engine/ledger-keeper.ts';
import { statIfThere } from '../../system/files.ts';
import type { Home } from '../../system/home.ts';

/** Long enough to gather a few calls into a batch. */
const GATHER_MS = 2000;
/** A change of policy arrives within a minute, even if one check-in fails. */
const CHECK_IN_MS = 25_000;

/** Syncing beside the engine. On a device that has joined no team it sets no timer and loads nothing. */
export class BackgroundSync {
  private timer?: NodeJS.Timeout;
  private due = Infinity;
  private round?: Promise<void>;
  private checkedIn = -Infinity;
  private failures = 0;
  private isWanted = false;
  private isStopped = false;

  constructor(
    private readonly home: Home,
    private readonly keeper: LedgerKeeper,
  ) {}

  /** Call it when a checkpoint may have grown. After a failure, the next round keeps its own time. */
  afterCheckpoint(): void {
    if (this.round) this.isWanted = true;
    else if (this.failures === 0) this.plan(this.checkedIn < 0 ? 0 : GATHER_MS);
  }

  private plan(delayMs: number): void {
    if (this.isStopped || this.due <= performance.now() + delayMs || !statIfThere(this.home.team)) return;
    clearTimeout(this.timer);
    this.due = performance.now() + delayMs;
    this.timer = setTimeout(() => {
      this.due = Infinity;
      this.round = this.run();
    }, delayMs).unref();
  }

  private async run(): Promise<void> {
    const checksIn = performance.now() - this.checkedIn >= CHECK_IN_MS - GATHER_MS;
    if (checksIn) this.checkedIn = performance.now();
    this.isWanted = false;
    try {
      await (await import('./sync.ts')).sync(this.home, this.keeper.ready(), { checksIn, insists: false });
      this.failures = 0;
    } catch {
      // The cause is in the cursor, for `status`.
      this.failures++;
    }
    this.round = undefined;
    const untilCheckIn = Math.max(GATHER_MS, this.checkedIn + CHECK_IN_MS - performance.now());
    // Spread out, so that a fleet does not come back all at once after an outage.
    const retry = GATHER_MS * 2 ** Math.min(this.failures, 4) * (0.5 + Math.random() / 2);
    this.plan(Math.min(untilCheckIn, this.failures > 0 ? retry : this.isWanted ? GATHER_MS : Infinity));
  }

  /** Sends what is left, as the machine may be a runner that will not start again. It never rejects. */
  async finish(): Promise<void> {
    this.isStopped = true;
    clearTimeout(this.timer);
    await this.round;
    if (this.failures === 0 && statIfThere(this.home.team)) await this.run();
  }
}
