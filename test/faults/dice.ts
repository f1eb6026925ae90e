import { createHash } from 'node:crypto';

/** Choices that depend on a seed alone. */
export class Dice {
  private thrown = 0;

  constructor(private readonly seed: string) {}

  /** From 0 up to, but without, `limit`. */
  below(limit: number): number {
    return (
      createHash('sha256')
        .update(`${this.seed} ${this.thrown++}`)
        .digest()
        .readUInt32BE() % limit
    );
  }

  oneOf<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }
}
