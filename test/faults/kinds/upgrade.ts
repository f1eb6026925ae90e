import { expect } from 'vitest';
import { runningDaemon } from '../../../src/daemon/lock.ts';
import { installedBuild } from '../../../src/install/runtime.ts';
import { laterBuild } from '../../support/builds.ts';
import { CLI } from '../../support/paths.ts';
import { until } from '../../support/until.ts';
import type { Kind } from '../trial.ts';

export const upgrade: Kind<'in mid-session'> = {
  name: 'upgrade',
  ways: ['in mid-session'],
  async strike(trial) {
    const { machine, home } = trial;
    await trial.eitherRoute();
    const before = installedBuild(home);
    machine.cli = machine.cli === CLI ? await laterBuild(machine) : CLI;
    let isDone = false;
    const upgrading = machine.init().finally(() => {
      isDone = true;
    });
    while (!isDone) await trial.turn('in order');
    await upgrading;
    expect(installedBuild(home)).not.toBe(before);
    await until('a daemon of the new build', async () => {
      await trial.daemon();
      return runningDaemon(home)?.build === installedBuild(home);
    });
  },
};
