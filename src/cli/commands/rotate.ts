import type { Command } from 'commander';
import { stopDaemon } from '../../daemon/control.ts';
import { rotateKey } from '../../ledger/rotate.ts';
import { requireLog } from '../../ledger/signed-log.ts';
import { withLedger } from '../../ledger/with-ledger.ts';
import { goesAhead } from '../ask.ts';
import { homeOf, jsonOption, yesOption } from '../options.ts';
import { print, printJson } from '../output.ts';
import { actorOf } from '../sealing.ts';

export function define(command: Command): void {
  command
    .description('replace the signing key, by a record that the old one signs')
    .addOption(yesOption())
    .addOption(jsonOption())
    .action(async ({ yes, json }: { yes?: boolean; json?: boolean }) => {
      const home = homeOf(command);
      requireLog(home);
      if (!(await goesAhead('Replace the signing key, and erase the old one?', yes))) return;
      const keys = await withLedger(home, async (ledger) =>
        rotateKey(home, ledger, { actor: await actorOf(home, ledger) }),
      );
      // It has the old key in its memory.
      await stopDaemon(home);
      if (json) printJson(keys);
      else
        print(
          `The log is now signed by ${keys.to}`,
          'A pin of the old key still leads to it, and old anchors still hold.',
        );
    });
}
