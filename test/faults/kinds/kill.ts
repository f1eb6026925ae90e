import { setTimeout as sleep } from 'node:timers/promises';
import { runningDaemon } from '../../../src/daemon/lock.ts';
import { ifPossible } from '../../../src/system/attempt.ts';
import { commandLine, type HookReply, installedEntry, readReply } from '../../support/installed-hook.ts';
import type { Payload } from '../../support/payloads.ts';
import type { Kind, Trial } from '../trial.ts';

async function descendantsOf(trial: Trial, pid: number): Promise<number[]> {
  const { stdout } = await trial.machine.run('ps', ['-A', '-o', 'pid=', '-o', 'ppid=']);
  const pairs = stdout.split('\n').map((line) => line.trim().split(/\s+/).map(Number));
  const below = (parent: number): number[] =>
    pairs.flatMap(([child = 0, its]) => (its === parent ? [child, ...below(child)] : []));
  return below(pid);
}

/** Kills one of the processes that the relay starts. The relay's own death is the host's to see. */
async function hookThatLosesAChild(trial: Trial, payload: Payload): Promise<HookReply> {
  const { machine, dice } = trial;
  const entry = installedEntry(machine.settings(), payload.hook_event_name) ?? { type: 'missing' };
  const [delay, choice] = [dice.below(150), dice.below(1000)];
  const { child, finished } = machine.start(...commandLine(entry));
  child.stdin.end(JSON.stringify(payload));
  await sleep(delay);
  const victims = await descendantsOf(trial, child.pid ?? -1);
  const victim = victims[choice % victims.length];
  if (victim && child.exitCode === null) ifPossible(() => process.kill(victim, 'SIGKILL'));
  return readReply(await finished, payload.hook_event_name);
}

export const kill: Kind<'the daemon' | 'each daemon' | 'a hook' | 'a command'> = {
  name: 'kill',
  ways: ['the daemon', 'each daemon', 'a hook', 'a command'],
  async strike(trial, way) {
    const { machine, dice, home } = trial;
    if (way === 'the daemon') {
      const pid = await trial.daemon();
      await trial.amidTurn(() => process.kill(pid, 'SIGKILL'));
    } else if (way === 'each daemon') {
      await trial.daemon();
      await trial.amidTurn(async () => {
        for (let round = 0; round < 8; round++, await sleep(dice.below(120))) {
          const pid = runningDaemon(home)?.pid;
          if (pid) ifPossible(() => process.kill(pid, 'SIGKILL'));
        }
      });
    } else if (way === 'a hook') {
      trial.mayCost.add('records').add('calls');
      await trial.stopDaemon();
      await trial.turn('at once', (payload) => hookThatLosesAChild(trial, payload));
    } else {
      const command = dice.oneOf([['checkpoint'], ['init', '--yes'], ['export', '-o', machine.path('~/out.json')]]);
      const { child, finished } = machine.start(process.execPath, [machine.cli, ...command]);
      await trial.amidTurn(() => child.kill('SIGKILL'), 600);
      await finished;
    }
  },
};
