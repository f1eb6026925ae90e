import { messageOf } from '../../event/error.ts';
import { sizeOf } from '../../ledger/ledger.ts';
import { LOCAL_LOG } from '../../ledger/migrations.ts';
import type { Home } from '../../system/home.ts';
import type { Integrity } from '../schemas/proofs.ts';
import { offThread } from './off-thread.ts';
import type { Reader } from './reader.ts';

/** After a check, rest many times as long as it takes, so that an open console costs little at any size. */
const restMs = (records: number): number => 3000 + records / 2;

/**
 * Keeps the latest verification of the whole log. None of it is incremental, since the records that were checked
 * before are just the ones that someone may have changed.
 */
export class Auditor {
  private last?: Integrity['last'];
  private checking = false;
  private checked?: { version: string; restUntil: number };

  constructor(
    private readonly home: Home,
    private readonly reader: Reader,
    private readonly version: () => string,
  ) {}

  report(afresh: boolean): Integrity {
    const { checked } = this;
    const isDue = !checked || (checked.version !== this.version() && performance.now() > checked.restUntil);
    if (!this.checking && (afresh || isDue)) void this.check(this.version());
    return { size: sizeOf(this.reader.current().sqlite), checking: this.checking, last: this.last };
  }

  private async check(version: string): Promise<void> {
    this.checking = true;
    const time = new Date().toISOString();
    const { fault, ...found } = await offThread('verify', this.home).catch((error: unknown) => {
      const message = `The log could not be checked. ${messageOf(error)}`;
      return { ok: false, records: 0, signed: 0, anchored: 0, gaps: 0, fault: { message } };
    });
    this.last = { ...found, time, fault: fault && { ...fault, log: LOCAL_LOG } };
    this.checked = { version, restUntil: performance.now() + restMs(found.records) };
    this.checking = false;
  }
}
