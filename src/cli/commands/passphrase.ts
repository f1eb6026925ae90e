import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { choosePassphrase, requirePerson } from '../ask.ts';
import { homeOf } from '../options.ts';
import { print } from '../output.ts';

export function define(command: Command): void {
  command.description('set or change the passphrase with which you decide').action(async () => {
    const home = homeOf(command);
    const changing = existsSync(home.passphrase);
    await requirePerson(home);
    if (changing) await choosePassphrase(home);
    print('The passphrase is set.');
  });
}
