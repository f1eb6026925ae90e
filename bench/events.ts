// The time that an event takes inside the daemon, from its bytes to its reply, with every decider on.
import { cpSync } from 'node:fs';
import { startDaemon } from '../test/support/daemon.ts';
import { Machine } from '../test/support/machine.ts';
import { DaemonClient } from './daemon-client.ts';
import { largeLedger } from './large-ledger.ts';
import { median, percentile } from './statistics.ts';
import { printTable } from './table.ts';
import { callEvents } from './workload.ts';

const ROUNDS = 20;
const CALLS_A_ROUND = 100;
const WARM_UP_CALLS = 1000;
const TARGETS = { pre: 0.5, post: 1, p99: 5, growth: 1.2 };

class Subject {
  readonly machine = new Machine();
  readonly times = { pre: [] as number[], post: [] as number[] };
  private readonly client = new DaemonClient(this.machine);
  private readonly session = this.machine.session();
  private calls = 0;

  constructor(
    readonly name: string,
    private readonly scale = 1,
  ) {}

  async start(): Promise<void> {
    await this.machine.init();
    await startDaemon(this.machine);
    await this.client.deliver(this.session.prompt('Tidy up the handlers.'));
  }

  async run(calls: number, timed = false): Promise<void> {
    for (const end = this.calls + calls; this.calls < end; ) {
      const [pre, post, batch] = callEvents(this.session, this.calls++, this.scale);
      const taken = { pre: await this.client.deliver(pre), post: await this.client.deliver(post) };
      await this.client.deliver(batch);
      if (timed) for (const kind of ['pre', 'post'] as const) this.times[kind].push(taken[kind]);
    }
  }

  async close(): Promise<void> {
    this.client.close();
    await this.machine.dispose();
  }
}

export async function bench(): Promise<boolean> {
  const empty = new Subject('an empty log');
  const grown = [new Subject('a million records'), new Subject('a session of 20,000 calls')] as const;
  const subjects = [empty, ...grown, new Subject('inputs ten times the size', 10)];
  try {
    cpSync((await largeLedger()).folder, grown[0].machine.gatelogHome, { recursive: true });
    for (const subject of subjects) await subject.start();
    await grown[1].run(20_000);
    for (const subject of subjects) await subject.run(WARM_UP_CALLS);
    for (let round = 0; round < ROUNDS; round++) for (const subject of subjects) await subject.run(CALLS_A_ROUND, true);
  } finally {
    for (const subject of subjects) await subject.close();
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
