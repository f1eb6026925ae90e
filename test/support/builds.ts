import { cpSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { filesUnder } from './at-rest.ts';
import type { Machine } from './machine.ts';
import { CLI } from './paths.ts';

/** A copy of the built package, as a cache or another checkout would hold it. */
export function copyOfPackage(machine: Machine, name = '1'): string {
  const folder = machine.path(`~/.npm/_npx/${name}/node_modules/gatelog/dist`);
  cpSync(dirname(CLI), folder, { recursive: true });
  return folder;
}

/** The entry of a package that calls itself version 99.0.0. */
export async function laterBuild(machine: Machine): Promise<string> {
  const entry = machine.path('~/.npm/_npx/later/node_modules/gatelog/dist/gatelog.cjs');
  if (machine.has(entry)) return entry;
  const folder = copyOfPackage(machine, 'later');
  const build = (await machine.run(process.execPath, [CLI, '--version'])).stdout.trim();
  for (const file of filesUnder(folder).filter((path) => path.endsWith('.cjs'))) {
    machine.write(file, machine.read(file).replaceAll(build, '99.0.0'));
  }
  return join(folder, 'gatelog.cjs');
}
