// A host blocks a prompt on status 2, so no fault of ours may end with it.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import type { Machine } from '../support/machine.ts';
import { ofType } from '../support/records.ts';
import { connectedMachine } from '../support/test-machine.ts';

/** The statuses of a prompt, a stop and a call, on a machine whose hooks run the launcher itself. */
async function directStatuses(machine: Machine): Promise<(number | null)[]> {
  const session = machine.session();
  const statuses = [session.prompt('Hello'), session.stop(), session.bash('ls')].map(async (payload) => {
    const args = ['hook', 'claude-code', '--event', payload.hook_event_name];
    return (await machine.run(machine.path('~/.gatelog/gatelog'), args, { input: JSON.stringify(payload) })).status;
  });
  return Promise.all(statuses);
}

it('blocks only a call when the hook throws', async () => {
  const machine = await connectedMachine();
  const folder = machine.path('~/.gatelog/policies');
  for (const path of readdirSync(folder).map((name) => join(folder, name)))
    machine.write(path, { ...JSON.parse(machine.read(path)), file: null });
  expect(await directStatuses(machine)).toEqual([1, 1, 2]);
});

it('blocks only a call when no Node is new enough', async () => {
  const machine = await connectedMachine();
  const launcher = machine.read('~/.gatelog/gatelog');
  machine.write('~/.gatelog/gatelog', launcher.replace(/ node=\S+/, ' node=/gone').replace('a > 20 ||', 'false &&'));
  expect(await directStatuses(machine)).toEqual([1, 1, 2]);
});

it("blocks only a call when the relay's own script is killed, and leaves a gap", async () => {
  const machine = await connectedMachine();
  const relay = machine.read('~/.gatelog/gatelog-relay');
  machine.write('~/.gatelog/gatelog-relay', relay.replace('\nexport ', '\n[ $# != 3 ] || kill -9 $$$$\nexport '));
  const session = machine.session();
  expect(await machine.hooks(session.prompt('Hello'), session.bash('ls'))).toMatchObject([
    { decision: undefined, message: expect.stringContaining('cannot run') },
    { decision: 'deny', reason: expect.stringContaining('gatelog init') },
  ]);
  await machine.init();
  expect(ofType(await machine.records(), 'gap')).toMatchObject([{ events: 2 }]);
});
