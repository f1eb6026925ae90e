import { expectVerified } from '../../support/expectations.ts';
import { makeReadOnly } from '../../support/read-only.ts';
import type { Kind } from '../trial.ts';

export const readOnlyHome: Kind<'under the daemon' | 'with no daemon'> = {
  name: 'read-only home',
  ways: ['under the daemon', 'with no daemon'],
  async strike(trial, way) {
    if (process.getuid?.() === 0 && !trial.disk.isMounted) return 'root may not mount here, and can write anywhere';
    // Not even a mark can be left, so the message to the person is all that there is.
    trial.mayCost.add('records').add('gaps');
    await (way === 'under the daemon' ? trial.daemon() : trial.stopDaemon());
    const undo = makeReadOnly(trial.home.folder);
    try {
      await trial.turn();
      await trial.expectRepair(/Make the home|chmod/);
      await expectVerified(trial.machine);
    } finally {
      undo();
    }
    return undefined;
  },
};
