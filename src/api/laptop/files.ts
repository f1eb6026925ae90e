import { join } from 'node:path';
import type { Home } from '../../system/home.ts';

const ENTRIES = {
  lock: 'server.lock',
  server: 'server.json',
  /** One empty file for each link or cookie, named by its hash. */
  links: 'links',
  cookies: 'cookies',
  attempts: 'attempts.json',
  passkeys: 'passkeys.json',
} as const;

export const consoleFile = (home: Home, name: keyof typeof ENTRIES): string => join(home.console, ENTRIES[name]);
