import { expect, it } from 'vitest';
import { ROUTES } from '../support/daemon.ts';
import { expectGuarding, expectVerified } from '../support/expectations.ts';
import { smallDisk } from '../support/full-disk.ts';
import { HOLD, WALL } from '../support/policies.ts';
import { ofType } from '../support/records.ts';
import { newMachine } from '../support/test-machine.ts';

it.each(ROUTES)('guards %s on a full disk, tells the person, and later seals a gap', async (_, route) => {
  const machine = newMachine();
  const disk = smallDisk(machine);
  await machine.init();
  machine.policy(WALL + HOLD);
  await route(machine);
  await disk.fill();

  const session = machine.session();
  const told = expect.stringContaining('cannot write its log');
  expect(await disk.hook(session.bash('ls'))).toMatchObject({ decision: undefined, message: told });
  expect((await disk.hook(session.bash('touch walled'))).reason).toContain('No walled marker');
  expect((await disk.hook(session.bash('touch held'))).reason).toContain('No review can open');
  expect(await disk.hook(session.prompt('Hello'))).toMatchObject({ decision: undefined, message: told });
  expect(await disk.hook(session.stop())).toMatchObject({ decision: undefined, message: told });

  await disk.free();
  await expectGuarding(machine);
  const gaps = ofType(await machine.records(), 'gap');
  expect(gaps.reduce((sum, { events }) => sum + Number(events), 0)).toBe(5);
  await expectVerified(machine);
});
