import { GatelogError } from '../../event/error.ts';

const MAX_IN_LINE = 20;

/** Anyone can make a replica hash a password, so it hashes one at a time, and few may wait. */
export class HashingLine {
  private last: Promise<unknown> = Promise.resolve();
  private length = 0;

  async inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    if (this.length >= MAX_IN_LINE) {
      throw new GatelogError('too-many', 'Too many people are signing in at once.', 'Try again in a few seconds.');
    }
    this.length++;
    const done = this.last.then(work).finally(() => this.length--);
    this.last = Promise.allSettled([done]).then(() => undefined);
    return done;
  }
}
