import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { stopDaemon } from '../../daemon/control.ts';
import { LedgerKeeper } from '../../engine/ledger-keeper.ts';
import { homeOf, jsonOption } from '../options.ts';
import { print, printJson } from '../output.ts';

export function define(command: Command): void {
  command
    .description('flush the log and end the daemon; the next event starts it again')
    .addOption(jsonOption())
    .action(async ({ json }: { json?: boolean }) => {
      const home = homeOf(command);
      const stopped = await stopDaemon(home);
      // A daemon that was killed has left its last records unsigned.
      if (existsSync(home.ledger)) await new LedgerKeeper(home).finish();
      if (json) printJson({ stopped });
      else print(stopped ? 'The daemon has stopped.' : 'No daemon was running.');
    });
}
