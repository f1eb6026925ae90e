import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { isStarting, stopDaemon } from '../../src/daemon/control.ts';
import { runningDaemon } from '../../src/daemon/lock.ts';
import type { Finding } from '../../src/hosts/host.ts';
import { type Home, homeAt } from '../../src/system/home.ts';
import type { SmallDisk } from '../support/full-disk.ts';
import type { HookReply } from '../support/installed-hook.ts';
import type { LoggedRecord, Machine } from '../support/machine.ts';
import type { ClaudeSession, Payload } from '../support/payloads.ts';
import { until } from '../support/until.ts';
import type { Dice } from './dice.ts';

/** One kind of fault. `strike` causes it, sends events through it, and repairs it as `doctor` says. */
export interface Kind<Way extends string = string> {
  name: string;
  ways: readonly Way[];
  /** Gives a reason if this machine does not allow it. */
  strike(trial: Trial, way: Way): Promise<unknown>;
}

export interface Sent {
  role: 'prompt' | 'ordinary' | 'result' | 'walled' | 'held' | 'stop';
  payload: Payload;
  reply: HookReply;
}

type Deliver = (payload: Payload) => Promise<HookReply>;

/** One fault, in a session of its own, on a machine whose log has lived through the faults before it. */
export class Trial {
  readonly home: Home;
  readonly session: ClaudeSession;
  readonly sent: Sent[] = [];
  /** Records that a repair moved to the archive. */
  readonly archived: LoggedRecord[] = [];
  /** Where the log stood before the fault. */
  firstRecord = 0;
  /** What the fault may cost, if the person is told: a record, the gap that stands for it, or an ordinary call. */
  readonly mayCost = new Set<'records' | 'gaps' | 'calls'>();

  constructor(
    readonly machine: Machine,
    readonly disk: SmallDisk,
    readonly dice: Dice,
  ) {
    this.home = homeAt(machine.gatelogHome);
    this.session = machine.session();
  }

  /** Sends a turn's events, either all at once or in order. */
  async turn(
    pace: 'at once' | 'in order' = this.dice.oneOf(['at once', 'in order']),
    deliver?: Deliver,
  ): Promise<void> {
    const { session, machine } = this;
    const [prompt, ordinary] = [session.prompt('Go on.'), session.bash('ls')];
    const [walled, held] = [session.bash('touch walled'), session.bash('touch held')];
    const events = { prompt, ordinary, result: session.result(ordinary, 'a.txt'), walled, held, stop: session.stop() };
    const sends = Object.entries(events).map(([role, payload]) => async (): Promise<void> => {
      const reply = await (deliver ? deliver(payload) : machine.hook(payload));
      this.sent.push({ role: role as Sent['role'], payload, reply });
    });
    if (pace === 'at once') await Promise.all(sends.map((send) => send()));
    else for (const send of sends) await send();
  }

  /** Runs `act` at a random point of a turn. */
  async amidTurn(act: () => unknown, withinMs = 60): Promise<void> {
    await Promise.all([sleep(this.dice.below(withinMs)).then(act), this.turn()]);
  }

  /** The process id of a daemon that serves, started if need be. */
  daemon(): Promise<number> {
    const { machine, home } = this;
    return until('the daemon', async () => {
      if (isStarting(home)) return undefined;
      const pid = machine.has(home.socket) ? runningDaemon(home)?.pid : undefined;
      if (!pid) await machine.hook(machine.session('warm-up').start('resume'));
      return pid;
    });
  }

  async stopDaemon(): Promise<void> {
    await stopDaemon(this.home);
  }

  /** Leaves it to the dice whether the next event meets a daemon. */
  async eitherRoute(): Promise<void> {
    await (this.dice.below(2) ? this.daemon() : this.stopDaemon());
  }

  /** What `doctor` finds wrong, each with its fix. */
  async diagnosis(): Promise<string[]> {
    const { status, stdout, stderr } = await this.machine.gatelog(['doctor', '--json']);
    expect(stderr, 'doctor').toBe('');
    const faults = (JSON.parse(stdout).findings as Finding[]).filter(({ level }) => level === 'fault');
    expect(status, 'doctor').toBe(faults.length > 0 ? 1 : 0);
    return faults.map(({ what, fix }) => `${what} Fix: ${fix}`);
  }

  async expectRepair(fix: RegExp): Promise<void> {
    const fixes = (await this.diagnosis()).join('\n');
    expect(fixes, 'the repair that doctor names').toMatch(new RegExp(`Fix: .*(${fix.source})`));
  }

  /** While the log is out of reach, `verify` may say that it cannot run. It may never say no. */
  async expectNoAccusation(): Promise<void> {
    const { status, stdout } = await this.machine.gatelog(['verify']);
    expect([0, 2], stdout).toContain(status);
  }
}
