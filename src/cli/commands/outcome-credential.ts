import { password } from '@clack/prompts';
import type { Command } from 'commander';
import { GatelogError } from '../../event/error.ts';
import { credentialNames, storeCredential } from '../../outcomes/operations/credentials.ts';
import { shortName } from '../../policy/contract.ts';
import type { Home } from '../../system/home.ts';
import { answerTo, requirePerson } from '../ask.ts';
import { homeOf, jsonOption, listByDefault } from '../options.ts';
import { jsonLine, print } from '../output.ts';
import { sealAct } from '../sealing.ts';

async function set(home: Home, name: string): Promise<void> {
  const problem = shortName.safeParse(name).error?.issues[0]?.message;
  if (problem)
    throw new GatelogError(
      'bad-input',
      `That cannot name a credential: ${problem}.`,
      'Use the name that the contract has.',
    );
  await requirePerson(home);
  // Never an argument, which the shell's history and other processes would see.
  const value = await answerTo(password({ message: `The value of ${name}` }));
  storeCredential(home, name, (value ?? '').trim());
  await sealAct(home, { type: 'credential.stored', fields: { name } });
  print(`Stored. A contract uses it with credential = "${name}".`);
}

async function remove(home: Home, name: string): Promise<void> {
  if (!credentialNames(home).includes(name)) {
    throw new GatelogError(
      'not-found',
      'There is no credential of that name.',
      'See them with `gatelog outcome credential list`.',
    );
  }
  await requirePerson(home);
  storeCredential(home, name);
  await sealAct(home, { type: 'credential.removed', fields: { name } });
  print('Removed.');
}

function list(home: Home, json?: boolean): void {
  const names = credentialNames(home);
  if (json) print(...names.map((name) => jsonLine({ name })));
  else print(...(names.length > 0 ? names : ['No credential is stored.']));
}

export function defineCredentials(command: Command): void {
  command.description('keep the credentials with which contracts read back');
  listByDefault(command)
    .description('list their names')
    .addOption(jsonOption())
    .action(({ json }) => list(homeOf(command), json));
  command
    .command('set <name>')
    .description('store one, typed at a prompt (a person only)')
    .action((name: string) => set(homeOf(command), name));
  command
    .command('remove <name>')
    .description('forget one (a person only)')
    .action((name: string) => remove(homeOf(command), name));
}
