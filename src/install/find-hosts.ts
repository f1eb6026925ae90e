import { existsSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import type { Host } from '../hosts/host.ts';
import { HOSTS } from '../hosts/registry.ts';
import { foldersHere } from './connect.ts';
import { isProgram } from './transport.ts';

/** The one that a shell would start. */
export const programOnPath = (name: string): string | undefined =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => isAbsolute(folder))
    .map((folder) => join(folder, name))
    .find(isProgram);

/** The hosts whose program is on the PATH or whose settings folder exists. None is started. */
export async function findHosts(): Promise<Host[]> {
  const found: Host[] = [];
  for (const host of HOSTS) {
    const folder = dirname((await host.setup()).settingsFile('user', foldersHere()));
    if (existsSync(folder) || programOnPath(host.profile.program)) found.push(host);
  }
  return found;
}
