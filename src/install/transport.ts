import { accessSync, constants } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import type { Endpoint } from '../hosts/endpoint.ts';
import type { Server } from '../hosts/guidance.ts';
import { ifPossible } from '../system/attempt.ts';
import type { Home } from '../system/home.ts';
import { shellQuote } from '../system/programs.ts';

/** What a machine has for carrying an event to the daemon. */
export interface Carriers {
  sh: boolean;
  perl?: string;
  curl?: string;
  node: string;
  /** For the events that go by http. */
  endpoint?: Endpoint;
}

/** The PATH without the folders that npm adds while it runs a package, which would be pinned for good. */
export const lastingPath = (): string[] => [
  ...new Set(
    (process.env.PATH ?? '').split(delimiter).filter((each) => isAbsolute(each) && !each.includes('node_modules')),
  ),
];

export const isProgram = (path: string): boolean => ifPossible(() => accessSync(path, constants.X_OK) ?? true) ?? false;

/** The system's own copy is preferred: one from a version manager may be a slow shim, or go away. */
export function findProgram(name: string): string | undefined {
  const found = lastingPath()
    .map((folder) => join(folder, name))
    .filter(isProgram);
  return found.find((path) => path === `/usr/bin/${name}`) ?? found[0];
}

export function findCarriers(platform = process.platform): Carriers {
  const sh = platform !== 'win32' && isProgram('/bin/sh');
  return { sh, perl: findProgram('perl'), curl: findProgram('curl'), node: process.execPath };
}

/** The command line that a host runs for an event. `exec` spares the shell a fork. */
export function hookCommand(home: Home, { sh, perl, curl, node }: Carriers, host: string, event: string): string {
  if (sh && (perl || curl)) return `exec ${shellQuote(home.relay)} ${host} ${event}`;
  if (sh) return `exec ${shellQuote(home.launcher)} hook ${host} --event ${event}`;
  const quoted = (path: string): string => `"${path.replaceAll('\\', '/')}"`;
  return `${quoted(node)} ${quoted(home.entry)} hook ${host} --event ${event} --home ${quoted(home.folder)}`;
}

/** How a host starts the MCP server. */
export function serverCommand(home: Home, { sh, node }: Carriers): Server {
  return sh
    ? { command: home.launcher, args: ['mcp'] }
    : { command: node, args: [home.entry, 'mcp', '--home', home.folder] };
}

/** For Perl's `pack`. A socket's address starts with its family on Linux, and with its length on macOS and the BSDs. */
export const socketAddress = (platform: NodeJS.Platform): string =>
  platform === 'linux' ? "'S Z108', 1" : "'C C Z104', 106, 1";
