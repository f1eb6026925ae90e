import type { Effect, Statement } from '../event/effect.ts';
import { Disk } from './disk.ts';
import { LIMITS, LimitPassed } from './limits.ts';
import type { Machine } from './machine.ts';
import { Unknowns } from './unknowns.ts';

/** What has been learned about one call, and what it has cost. */
export class Trace {
  readonly statements: Statement[] = [];
  readonly effects: Effect[] = [];
  readonly unknowns = new Unknowns();
  readonly disk: Disk;
  /** What the call has done that changes the meaning of later commands, such as a switch of branch. */
  readonly notes = new Map<string, string>();
  /** Each gives what it prints. */
  readonly atExit: (() => string)[] = [];
  unchecked?: string;
  private steps = 0;
  private text = 0;

  constructor(
    machine: Machine,
    private readonly maxText: number,
  ) {
    this.disk = new Disk(machine);
  }

  step(count = 1): void {
    this.steps += count;
    if (this.steps > LIMITS.steps) throw new LimitPassed('it has too many steps to follow');
  }

  /** Counts a text against the limit and hands it back. */
  charge(text: string): string {
    this.text += text.length;
    if (this.text > this.maxText) throw new LimitPassed('it expands to too much text');
    return text;
  }

  get isOutOfText(): boolean {
    return this.text > this.maxText;
  }

  /** A text reaches the conversation. */
  print(text: string): void {
    for (const source of this.unknowns.sourcesOf(text)) {
      if (source.veiled) continue;
      if (source.kind === 'file') source.effect.shown = true;
      if (source.kind === 'secret') this.effects.push({ kind: 'reveal', secret: source.name });
    }
  }

  /** A text with the content of each small file in it filled in. For text that is about to be run. */
  spelledOut(text: string): string {
    return this.unknowns.fill(text, ({ file }) => {
      const content = file === undefined ? undefined : this.disk.text(file);
      return content && this.charge(content);
    });
  }
}
