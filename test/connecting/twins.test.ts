import { expect, test } from 'vitest';
import { startDaemon } from '../support/daemon.ts';
import { ofType } from '../support/records.ts';
import { pluginHook } from '../support/shared-hook.ts';
import { connectedMachine } from '../support/test-machine.ts';

test('identical events are stored once each, in whatever order two hooks bring them', async () => {
  const machine = await connectedMachine();
  await startDaemon(machine);
  for (const order of ['ABAB', 'ABBA', 'AABB', 'AA']) {
    const session = machine.session();
    const prompt = session.prompt('Go on.');
    for (const hook of order) await (hook === 'A' ? machine.hook(prompt) : pluginHook(machine, prompt));
    expect(ofType(await machine.records('--session', session.id), 'prompt.submitted'), order).toHaveLength(2);
  }
});

test('an event is no twin of one from before the hooks were changed', async () => {
  const machine = await connectedMachine();
  const prompt = machine.session().prompt('Go on.');
  await pluginHook(machine, prompt);
  await machine.init('--scope', 'project');
  await machine.hook(prompt);
  expect(ofType(await machine.records(), 'prompt.submitted')).toHaveLength(2);
});
