import { existsSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = join(CHECKOUT, 'dist/gatelog.cjs');
export const FIXTURES = join(CHECKOUT, 'test/fixtures');

/** Not the caller's PATH, so that no test can start an agent or a Gatelog that the developer installed. */
export const SYSTEM_PATH = [...new Set(['/usr/bin', '/bin', '/usr/sbin', '/sbin', dirname(process.execPath)])];

const HOST_PROGRAMS = ['claude', 'codex', 'gemini', 'cc-safety-net'];

/** Hosts come from test/hosts and nowhere else. */
export function hostProgram(name: string): string {
  return join(CHECKOUT, 'test/hosts/node_modules/.bin', name);
}

export function findProgram(name: string): string | undefined {
  if (HOST_PROGRAMS.includes(name)) return [hostProgram(name)].find(existsSync);
  const folders = [...SYSTEM_PATH, ...(process.env.PATH ?? '').split(delimiter)];
  return folders.map((folder) => join(folder, name)).find(existsSync);
}
