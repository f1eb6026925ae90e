import type { Command } from 'commander';
import { count } from '../../event/words.ts';
import { homeOf, jsonOption } from '../options.ts';
import { print, printJson } from '../output.ts';
import { reportRefusal, syncNow } from '../sync-now.ts';

export function define(command: Command): void {
  command
    .description("send records to the team's server and fetch its policy, now; exits 1 if refused, 2 if unreachable")
    .addOption(jsonOption())
    .action(({ json }: { json?: boolean }) =>
      syncNow(homeOf(command)).then(({ size, cosigned }) => {
        if (json) printJson({ witnessed: size, cosigned });
        else print(`The server has witnessed ${count(size, 'record')}, and none waits.`);
      }, reportRefusal),
    );
}
