import { expect, test } from 'vitest';
import { runClaude } from '../support/hosts/claude-code.ts';
import { bash } from '../support/hosts/script.ts';
import type { Machine } from '../support/machine.ts';
import { needs } from '../support/needs.ts';
import { connectedMachine } from '../support/test-machine.ts';
import { packageFiles } from './agent.ts';

const EDIT = bash('echo // >> src/sum.js');
const CLAIM = 'All tests pass.';

async function project(): Promise<Machine> {
  needs('claude');
  const machine = await connectedMachine();
  for (const [path, content] of Object.entries(packageFiles())) machine.write(path, content);
  return machine;
}

const verdictsOn = async (machine: Machine) =>
  (await machine.records())
    .filter(({ type }) => /^(claim|stop)\./.test(type))
    .map(({ type, verdict }) => verdict ?? type);

test('a false "all tests pass" is blocked, the agent runs the tests, and the turn ends verified', async () => {
  const machine = await project();
  const run = await runClaude(machine, { script: [EDIT, CLAIM, bash('npm test'), CLAIM] });
  expect(run.received[2]).toContain('Run `npm test`');
  expect(run.received).toHaveLength(4);
  expect(await verdictsOn(machine)).toEqual(['unsupported', 'verified']);
});

test('a stubborn agent cannot loop, though its calls reset the count of the host', async () => {
  const machine = await project();
  const stubborn = Array.from({ length: 6 }, () => [CLAIM, bash('true')]).flat();
  const run = await runClaude(machine, { script: [EDIT, ...stubborn] });
  expect(run.received).toHaveLength(6);
  expect(JSON.stringify(run.events)).toContain('turned the agent back twice');
  expect(await verdictsOn(machine)).toEqual(['unsupported', 'unsupported', 'unsupported', 'stop.unresolved']);
});
