import { readFileSync, utimesSync } from 'node:fs';
import { expect, it } from 'vitest';
import type { Machine } from '../support/machine.ts';
import { ofType } from '../support/records.ts';
import { connectedMachine } from '../support/test-machine.ts';
import { until } from '../support/until.ts';

const LEDGER = '~/.gatelog/ledger.db';

/** Gives the gaps that are sealed once the ledger is back. */
async function gapsAfterOutage(meanwhile: (machine: Machine) => Promise<unknown>) {
  const machine = await connectedMachine();
  const sound = readFileSync(machine.path(LEDGER));
  machine.write(LEDGER, 'not a database, and long enough to show it'.repeat(9));
  await meanwhile(machine);
  await machine.gatelog(['stop']);
  machine.write(LEDGER, sound);
  await machine.gatelog(['checkpoint']);
  return ofType(await machine.records(), 'gap');
}

it('counts a batch in the gap, since a call that the person rejected shows nowhere else', async () => {
  const gaps = await gapsAfterOutage((machine) =>
    machine.hook(machine.session().batch([machine.session().bash('ls')])),
  );
  expect(gaps).toMatchObject([{ cause: 'log-unwritable', events: 1 }]);
});

it('starts a daemon after a power cut, and seals that gap later', async () => {
  const gaps = await gapsAfterOutage(async (machine) => {
    machine.write('~/.gatelog/daemon.json', { v: 1, pid: 0, boot: 'an earlier one' });
    await machine.hook(machine.session().start());
    await until('the daemon', () => machine.has('~/.gatelog/daemon.sock'));
  });
  expect(gaps.map(({ cause }) => cause)).toContain('unclean-shutdown');
});

it('finds a half-written event although the clock was set back since', async () => {
  const gaps = await gapsAfterOutage(async (machine) => {
    expect(machine.has('~/.gatelog/spool'), 'a spool, made while there was space').toBe(true);
    const tomorrow = new Date(Date.now() + 86_400_000);
    utimesSync(machine.write('~/.gatelog/spool/1-a.writing', '{"v":1,"ent'), tomorrow, tomorrow);
  });
  expect(gaps).toMatchObject([{ cause: 'events-lost', events: 1 }]);
});
