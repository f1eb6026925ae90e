import type { Command } from 'commander';
import { GatelogError } from '../../event/error.ts';
import { plain } from '../../event/words.ts';
import { grantTrust, proposeTrust } from '../../policy/source.ts';
import { policiesHere } from '../../session/here.ts';
import type { Home } from '../../system/home.ts';
import { goesAhead, requirePerson, requireTerminal } from '../ask.ts';
import { homeOf } from '../options.ts';
import { print, shortPath, styled } from '../output.ts';
import { card } from '../record-card.ts';
import { sealAct } from '../sealing.ts';

async function trust(home: Home, source: string): Promise<void> {
  const { memory, dropped } = await proposeTrust(home, source);
  print(styled('bold', shortPath(source)), ...card(memory.file));
  for (const name of dropped)
    print(styled('yellow', plain(`The earlier boundary "${name}" would no longer apply as it was.`)));
  if (!(await goesAhead('Trust this file as it stands?'))) return;
  await requirePerson(home);
  await sealAct(home, { type: 'trust.granted', fields: { source: memory.trusted }, details: { path: source } });
  grantTrust(home, memory);
  print('Trusted. If the file changes, only its boundaries count until you trust it again.');
}

export function define(command: Command): void {
  command.description("let all of this repository's policy count, as it stands").action(async () => {
    const home = homeOf(command);
    requireTerminal();
    const sources = (await policiesHere(home)).sources.filter(({ scope }) => scope === 'repository');
    const waiting = sources.filter(({ untrusted, error, file }) => untrusted || error || file.boundary);
    if (waiting.length === 0) {
      const message = 'Nothing in this repository waits for trust.';
      throw new GatelogError('not-found', message, 'Its policy would be in .gatelog/policy.toml.');
    }
    for (const { source } of waiting) await trust(home, source);
  });
}
