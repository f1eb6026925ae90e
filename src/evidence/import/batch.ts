import type { Replay, Replayed } from '../../engine/replay.ts';
import type { Body } from '../../event/record.ts';
import type { PastEvent } from '../../event/transcript.ts';
import type { Entry } from '../../ledger/entry.ts';
import type { Ledger } from '../../ledger/ledger.ts';
import type { Recorded } from './recorded.ts';

/** Hooks wait for the write lock, so a batch is small enough to be written in a few milliseconds. */
const MAX_EVENTS = 128;
const MAX_MS = 50;

export interface Step {
  past: PastEvent;
  replayed: Replayed;
  /** The record that it has already. */
  known?: number;
}

export interface Sealed {
  past: PastEvent;
  /** The event's own record first. */
  records: (Body & { facts?: string })[];
}

/**
 * Events that are decided without the write lock, on the guess that they will be the log's next records. If a hook
 * writes first, they are settled again with their true numbers.
 */
export class Batch {
  private readonly steps = new Map<string, Step & { seq: number; entries: Entry[] }>();
  private readonly began = performance.now();
  private readonly first: number;
  private next: number;

  constructor(
    private readonly ledger: Ledger,
    private readonly replay: Replay,
    private readonly recorded: Recorded,
  ) {
    this.first = ledger.size();
    this.next = this.first;
  }

  get isFull(): boolean {
    return this.steps.size >= MAX_EVENTS || performance.now() - this.began > MAX_MS;
  }

  has({ id }: PastEvent): boolean {
    return this.steps.has(id);
  }

  add(step: Step): void {
    const seq = step.known ?? this.next;
    const entriesOf = step.replayed(seq);
    const entries = step.known === undefined ? entriesOf() : [];
    this.next += entries.length;
    this.steps.set(step.past.id, { ...step, seq, entries });
  }

  seal(): Sealed[] {
    const sealed = this.ledger.db.transact(() => {
      if (this.ledger.size() !== this.first && this.next > this.first) this.settleAgain();
      const steps = [...this.steps.values()];
      const bodies = this.ledger.appendAll(steps.flatMap(({ entries }) => entries)).reverse();
      for (const { past, seq } of steps) this.recorded.noteImported(past, seq);
      return steps.map(({ past, entries }) => ({
        past,
        records: entries.map(({ facts }) => ({ ...(bodies.pop() as Body), facts })),
      }));
    });
    this.replay.commit();
    return sealed;
  }

  private settleAgain(): void {
    this.replay.rollBack();
    this.next = this.ledger.size();
    // The other writer may have been another import.
    for (const step of [...this.steps.values()])
      this.add({ ...step, known: step.known ?? this.recorded.importedAs(step.past) });
  }
}
