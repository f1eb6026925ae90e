// The time that an event takes inside the daemon, from its bytes to its reply, with every decider on.
import { randomUUID } from 'node:crypto';
import { cpSync } from 'node:fs';
import { setImmediate as turn } from 'node:timers/promises';
import { Upkeep } from '../src/daemon/upkeep.ts';
import { Engine } from '../src/engine/engine.ts';
import { answerHook } from '../src/hosts/answer.ts';
import { DEFAULT_HOST, hookSettings } from '../src/hosts/registry.ts';
import { homeAt } from '../src/system/home.ts';
import { Machine } from '../test/support/machine.ts';
import type { Payload } from '../test/support/payloads.ts';
import { largeLedger } from './large-ledger.ts';
import { median, percentile } from './statistics.ts';
import { printTable } from './table.ts';
import { callEvents } from './workload.ts';

const ROUNDS = 20;
const CALLS_A_ROUND = 100;
const WARM_UP_CALLS = 500;
const TARGETS = { pre: 0.5, post: 1, p99: 5, growth: 1.2 };

class Subject {
  readonly machine = new Machine();
  readonly times = { pre: [] as number[], post: [] as number[] };
  private readonly engine = new Engine(homeAt(this.machine.gatelogHome), { hookSettings });
  private readonly upkeep = new Upkeep(this.engine);
  private readonly session = this.machine.session();
  private calls = 0;

  constructor(
    readonly name: string,
    private readonly scale = 1,
  ) {}

  private async deliver(payload: Payload): Promise<number> {
    const call = { host: DEFAULT_HOST, deliveryId: randomUUID(), bytes: Buffer.from(JSON.stringify(payload)) };
    const started = performance.now();
    await answerHook(this.engine, call);
    const taken = performance.now() - started;
    this.upkeep.afterEvent();
    await turn();
    return taken;
  }

  async run(calls: number, timed = false): Promise<void> {
    process.env.HOME = this.machine.home;
    if (this.calls === 0) await this.deliver(this.session.prompt('Tidy up the handlers.'));
    for (const end = this.calls + calls; this.calls < end; ) {
      const [pre, post, batch] = callEvents(this.session, this.calls++, this.scale);
      const taken = { pre: await this.deliver(pre), post: await this.deliver(post) };
      await this.deliver(batch);
      if (timed) for (const kind of ['pre', 'post'] as const) this.times[kind].push(taken[kind]);
    }
  }

  async close(): Promise<void> {
    this.upkeep.stop();
    await this.engine.keeper.finish();
    await this.machine.dispose();
  }
}

export async function bench(): Promise<boolean> {
  const { HOME } = process.env;
  const empty = new Subject('an empty log');
  const grown = [new Subject('a million records'), new Subject('a session of 20,000 calls')] as const;
  const subjects = [empty, ...grown, new Subject('inputs ten times the size', 10)];
  try {
    cpSync((await largeLedger()).folder, grown[0].machine.gatelogHome, { recursive: true });
    await grown[1].run(20_000);
    for (const subject of subjects) await subject.run(WARM_UP_CALLS);
    for (let round = 0; round < ROUNDS; round++) for (const subject of subjects) await subject.run(CALLS_A_ROUND, true);
  } finally {
    for (const subject of subjects) await subject.close();
    process.env.HOME = HOME;
  }
  const figures = ({ times: { pre, post } }: Subject) => ({
    pre: median(pre),
    post: median(post),
    p99: Math.max(percentile(pre, 99), percentile(post, 99)),
    growth: (median(pre) + median(post)) / (median(empty.times.pre) + median(empty.times.post)),
  });
  printTable(
    ['With', 'Pre ms', 'Post ms', 'p99 ms', 'ratio to empty'],
    subjects.map((subject) => [subject.name, ...Object.values(figures(subject))]),
  );
  const { pre, post, p99 } = figures(empty);
  const flat = grown.every((subject) => figures(subject).growth <= TARGETS.growth);
  return flat && pre <= TARGETS.pre && post <= TARGETS.post && p99 < TARGETS.p99;
}
