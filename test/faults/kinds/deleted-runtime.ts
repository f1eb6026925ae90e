import { rmSync } from 'node:fs';
import type { Kind } from '../trial.ts';

export const deletedRuntime: Kind<'runtime' | 'entry' | 'launcher' | 'relayClient'> = {
  name: 'deleted runtime',
  ways: ['runtime', 'entry', 'launcher', 'relayClient'],
  async strike(trial, part) {
    trial.mayCost.add('records').add('calls');
    await trial.eitherRoute();
    rmSync(trial.home[part], { recursive: true });
    await trial.turn();
    await trial.expectRepair(/gatelog init/);
    await trial.machine.init();
  },
};
