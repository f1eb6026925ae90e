import { expect } from 'vitest';
import type { Machine } from './machine.ts';
import type { RunOptions } from './process.ts';

export async function expectVerified(machine: Machine): Promise<void> {
  const { status, stdout, stderr } = await machine.gatelog(['verify']);
  expect(status, stdout + stderr).toBe(0);
}

/** On a machine whose policy has `WALL`: an ordinary call passes in silence, the wall stops, and both are sealed. */
export async function expectGuarding(machine: Machine, options?: RunOptions): Promise<void> {
  const session = machine.session();
  expect(await machine.hook(session.bash('ls'), options)).toMatchObject({ status: 0, stdout: '', stderr: '' });
  expect((await machine.hook(session.bash('touch walled'), options)).reason).toContain('No walled marker');
  const records = await machine.records('--session', session.id);
  expect(records.map(({ decision }) => decision)).toEqual(['pass', 'wall']);
}
