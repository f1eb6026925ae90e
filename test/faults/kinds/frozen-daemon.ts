import { setTimeout as sleep } from 'node:timers/promises';
import { runningDaemon } from '../../../src/daemon/lock.ts';
import { until } from '../../support/until.ts';
import type { Kind } from '../trial.ts';

/** Either side of the relay's deadline. */
const WAKES_AFTER_MS = [500, 4900, 5100];

export const frozenDaemon: Kind<'for good' | 'until it wakes'> = {
  name: 'frozen daemon',
  ways: ['for good', 'until it wakes'],
  async strike(trial, way) {
    const { dice, home } = trial;
    const pid = await trial.daemon();
    const isThere = (): boolean => runningDaemon(home)?.pid === pid;
    const wake = (): unknown => isThere() && process.kill(pid, 'SIGCONT');
    // It may freeze in the middle of an event, and hold the ledger's lock.
    const earlier = trial.turn('at once');
    await sleep(dice.below(60));
    process.kill(pid, 'SIGSTOP');
    try {
      const waking = way === 'until it wakes' && sleep(dice.oneOf(WAKES_AFTER_MS)).then(wake);
      await Promise.all([earlier, trial.turn('at once'), waking]);
      if (way === 'for good') await until('another daemon to take over', () => !isThere());
    } finally {
      wake();
    }
  },
};
