import type { Command } from 'commander';
import { stopDaemon } from '../../daemon/control.ts';
import { startSuccessor } from '../../ledger/successor.ts';
import { goesAhead, requirePerson, requireTerminal } from '../ask.ts';
import { homeOf } from '../options.ts';
import { print, shortPath } from '../output.ts';

export function define(command: Command): void {
  command
    .description('after a restore or damage, archive the log and start one that cites its head')
    .action(async () => {
      const home = homeOf(command);
      requireTerminal();
      if (!(await goesAhead('Archive this log and start a new one, with a new key?'))) return;
      await requirePerson(home);
      await stopDaemon(home);
      const archive = shortPath(await startSuccessor(home));
      print(
        'A new log has started. Pin its key from `gatelog status`.',
        `Read the old one with \`gatelog log --home ${archive}\`.`,
      );
    });
}
