import { accessSync, constants } from 'node:fs';
import { codeOf } from '../event/error.ts';
import { writeCheckpoint } from '../ledger/checkpoints.ts';
import { entryOf, OWN_HOST } from '../ledger/entry.ts';
import { readIdentity } from '../ledger/identity.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { DEFAULT_WAIT_MS, openLedger } from '../ledger/open.ts';
import { drainSpool, spool } from '../ledger/spool.ts';
import { ifPossible } from '../system/attempt.ts';
import { statIfThere } from '../system/files.ts';
import type { Home } from '../system/home.ts';

/** After a failure, a locked database must not add the full wait to every call. */
const BRIEF_WAIT_MS = 100;

/** SQLite would open such a file for reading, and go on refusing to write long after the repair. */
function requireWritable({ ledger }: Home): void {
  for (const path of [ledger, `${ledger}-wal`, `${ledger}-shm`]) {
    try {
      accessSync(path, constants.W_OK);
    } catch (error) {
      if (codeOf(error) !== 'ENOENT') throw error;
    }
  }
}

/** Keeps the home's ledger open for one process, through failures and replaced files. */
export class LedgerKeeper {
  private open?: { ledger: Ledger; inode?: number };
  private failing = false;
  /** Events that neither the ledger nor the spool could take. */
  private lost = 0;
  private checkpointing: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly home: Home,
    private readonly waitMs: number = DEFAULT_WAIT_MS,
  ) {}

  /** The ledger, with all that waited for it sealed. Throws if it cannot be had. */
  ready(): Ledger {
    // Writing on to a file that was deleted or replaced would lose every record in silence.
    if (this.open && this.open.inode !== statIfThere(this.home.ledger)?.ino) this.close();
    if (!this.open) {
      requireWritable(this.home);
      const ledger = openLedger(this.home, this.failing ? BRIEF_WAIT_MS : this.waitMs);
      this.open = { ledger, inode: statIfThere(this.home.ledger)?.ino };
    }
    const { ledger } = this.open;
    drainSpool(this.home, ledger);
    if (this.lost > 0) ledger.note({ type: 'gap', fields: { cause: 'events-lost', events: this.lost } });
    this.lost = 0;
    return ledger;
  }

  /** The open ledger, which may still be readable when it cannot be written. */
  get current(): Ledger | undefined {
    return this.open?.ledger;
  }

  setFailing(failing: boolean): void {
    if (failing === this.failing) return;
    this.failing = failing;
    this.current?.db.waitFor(failing ? BRIEF_WAIT_MS : this.waitMs);
  }

  /** Seals a gap, or leaves it in the spool while the ledger cannot be written. */
  sealGap(cause: string): void {
    const draft = { type: 'gap', fields: { cause } };
    if (ifPossible(() => this.ready().note(draft))) return;
    const actor = ifPossible(() => readIdentity(this.home).actor) ?? 'unknown';
    const entries = [entryOf(draft, { host: OWN_HOST, actor })];
    if (spool(this.home, { entries, state: [] }) === 'nothing') this.countLost();
  }

  countLost(): void {
    this.lost++;
  }

  /** Syncs and signs what is sealed. It does not throw: a lasting fault is in the ledger for the next reply to tell. */
  checkpoint(): Promise<unknown> {
    this.checkpointing = this.checkpointing.then(() => writeCheckpoint(this.home, this.ready())).catch(() => undefined);
    return this.checkpointing;
  }

  /** Signs what was sealed and lets go of the ledger. */
  async finish(): Promise<void> {
    await this.checkpoint();
    this.close();
  }

  private close(): void {
    this.open?.ledger.db.close();
    this.open = undefined;
  }
}
