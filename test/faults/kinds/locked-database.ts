import { setTimeout as sleep } from 'node:timers/promises';
import { Sqlite } from '../../../src/ledger/sqlite.ts';
import { ifPossible } from '../../../src/system/attempt.ts';
import { until } from '../../support/until.ts';
import type { Kind } from '../trial.ts';

export const lockedDatabase: Kind<'for good' | 'for a moment'> = {
  name: 'locked database',
  ways: ['for good', 'for a moment'],
  async strike(trial, way) {
    await trial.eitherRoute();
    const browser = new Sqlite(trial.home.ledger, { waitMs: 0 });
    try {
      await until('the write lock', () => ifPossible(() => browser.run('BEGIN IMMEDIATE')) !== undefined);
      const meanwhile =
        way === 'for good'
          ? [trial.expectRepair(/Close the program/), trial.expectNoAccusation()]
          : [sleep(trial.dice.below(4000)).then(() => browser.close())];
      await Promise.all([trial.turn('at once'), ...meanwhile]);
    } finally {
      browser.close();
    }
  },
};
