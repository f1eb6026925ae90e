import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { stopConsole } from '../../api/laptop/control.ts';
import { stopDaemon } from '../../daemon/control.ts';
import { LedgerKeeper } from '../../engine/ledger-keeper.ts';
import { homeOf, jsonOption } from '../options.ts';
import { print, printJson } from '../output.ts';

export function define(command: Command): void {
  command
    .description('flush the log and end the daemon and the console; the next event restarts the daemon')
    .addOption(jsonOption())
    .action(async ({ json }: { json?: boolean }) => {
      const home = homeOf(command);
      const consoleStopped = await stopConsole(home);
      const stopped = await stopDaemon(home);
      // A daemon that was killed has left its last records unsigned.
      if (existsSync(home.ledger)) await new LedgerKeeper(home).finish();
      if (json) printJson({ stopped });
      else print(stopped ? 'The daemon has stopped.' : 'No daemon was running.');
      if (stopped && !json && existsSync(home.endpoint))
        print('A session that uses http hooks has its calls refused until its next prompt.');
      if (consoleStopped && !json) print("The console's server has stopped.");
    });
}
