import { GatelogError } from '../event/error.ts';
import { plain } from '../event/words.ts';
import type { HookSettings } from '../session/locate.ts';
import { claudeCode } from './claude-code/host.ts';
import { codex } from './codex/host.ts';
import { gemini } from './gemini/host.ts';
import type { Host } from './host.ts';

export const HOSTS: readonly Host[] = [claudeCode, codex, gemini];

export const DEFAULT_HOST: Host = claudeCode;

/** By its name, or by its program's. */
export function hostNamed(given: string): Host {
  const host = HOSTS.find(({ name, profile }) => [name, profile.program].includes(given.toLowerCase()));
  if (host) return host;
  const names = HOSTS.map(({ name }) => name).join(', ');
  throw new GatelogError('bad-input', `There is no host "${plain(given)}".`, `Use one of: ${names}.`);
}

export const hookSettings: HookSettings = (userHome, root) =>
  HOSTS.flatMap((host) => host.hookSettings({ userHome, root }));

/** A hook names its host, and after a `+` its channel unless `init` installed it: `claude-code+plugin`. */
export function hookSource(given: string): { host: Host; channel?: string } {
  const [name = '', channel] = given.split('+');
  return { host: hostNamed(name), channel };
}
