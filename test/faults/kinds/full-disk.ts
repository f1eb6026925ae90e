import type { Kind } from '../trial.ts';

export const fullDisk: Kind<'under the daemon' | 'with no daemon'> = {
  name: 'full disk',
  ways: ['under the daemon', 'with no daemon'],
  async strike(trial, way) {
    const { disk } = trial;
    trial.mayCost.add('records');
    await (way === 'under the daemon' ? trial.daemon() : trial.stopDaemon());
    await disk.fill();
    await trial.turn(undefined, disk.hook);
    if (disk.isMounted) {
      // Closing the ledger gives the space of its write-ahead log back.
      await disk.fill();
      await trial.expectRepair(/Free some disk space/);
    }
    await trial.expectNoAccusation();
    await disk.free();
  },
};
