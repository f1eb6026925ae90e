import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Machine } from './machine.ts';
import { outputOf } from './process.ts';
import type { Team } from './team.ts';
import { connectedMachine } from './test-machine.ts';

export async function joinWith(machine: Machine, url: string, key: string): Promise<void> {
  outputOf(await machine.gatelog(['join', url], { input: `${key}\n` }), 'gatelog join');
}

/** A connected machine that has joined the team, as the device of a member or of nobody. */
export async function joinedMachine(
  team: Team,
  member: string | null = null,
): Promise<{ machine: Machine; device: Awaited<ReturnType<Team['key']>> }> {
  const [machine, device] = [await connectedMachine(), await team.key(member)];
  await joinWith(machine, team.server.url, device.key);
  return { machine, device };
}

/** Copies Gatelog's folder, and gives the way to put the copy back. */
export async function backUp(machine: Machine): Promise<() => Promise<void>> {
  const copy = join(machine.root, 'backup');
  await machine.gatelog(['stop']);
  cpSync(machine.gatelogHome, copy, {
    recursive: true,
    verbatimSymlinks: true,
    filter: (path) => !path.endsWith('.sock'),
  });
  return async () => {
    await machine.gatelog(['stop']);
    rmSync(machine.gatelogHome, { recursive: true });
    cpSync(copy, machine.gatelogHome, { recursive: true, verbatimSymlinks: true });
  };
}
