import { until } from '../../support/until.ts';
import type { Kind } from '../trial.ts';

export const racingDaemons: Kind<'for an empty place' | 'against one that serves'> = {
  name: 'racing daemons',
  ways: ['for an empty place', 'against one that serves'],
  async strike(trial, way) {
    const { machine, dice } = trial;
    await (way === 'for an empty place' ? trial.stopDaemon() : trial.daemon());
    const rivals = Array.from({ length: 2 + dice.below(2) }, () =>
      machine.start(process.execPath, [machine.cli, 'daemon'], { timeoutMs: 0 }),
    );
    await trial.turn();
    await until('all but the one that holds the lock to leave', async () => {
      const pid = await trial.daemon();
      return rivals.every(({ child }) => child.exitCode === 0 || child.pid === pid);
    });
  },
};
