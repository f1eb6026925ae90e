import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { messageOf } from '../../event/error.ts';
import { plain } from '../../event/words.ts';
import { changeMembership } from '../../team/device/join.ts';
import { requirePerson } from '../ask.ts';
import { homeOf } from '../options.ts';
import { print } from '../output.ts';
import { sealAct } from '../sealing.ts';
import { syncNow } from '../sync-now.ts';

export function defineLeave(command: Command): void {
  command
    .description("take this device out of its team; it takes a person, and the team's record shows it")
    .action(async () => {
      const home = homeOf(command);
      if (!existsSync(home.team)) return print('This device has joined no team.');
      await requirePerson(home);
      await sealAct(home, { type: 'team.left' });
      // A server that is gone for good must not hold the device.
      await syncNow(home).catch((error) => print(`The server was not told. ${plain(messageOf(error))}`));
      await changeMembership(home);
      print("This device has left. The team's policy no longer applies, and nothing more is sent.");
    });
}
