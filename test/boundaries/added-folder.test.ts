import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { runClaude } from '../support/hosts/claude-code.ts';
import { bash } from '../support/hosts/script.ts';
import { needs } from '../support/needs.ts';
import { connectedMachine } from '../support/test-machine.ts';

it('counts a folder given with --add-dir as part of the project, and no other', async () => {
  needs('claude');
  const machine = await connectedMachine();
  const [added, other] = ['~/library/marker', '~/elsewhere/marker'].map((name) => machine.write(name, 'x'));
  // A real model takes long enough for the host to write its transcript.
  const afterAPause = async () => sleep(1500, bash(`rm ${added}`));
  await runClaude(machine, {
    args: ['--add-dir', machine.path('~/library')],
    script: [afterAPause, bash(`rm ${other}`)],
  });
  const requests = await machine.records('--type', 'tool.requested');
  expect(requests.map(({ decision }) => decision)).toEqual(['pass', 'ask']);
});
