import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname } from 'node:path';
import { asObject, type JsonObject } from '../../event/json.ts';
import { ifPossible } from '../../system/attempt.ts';
import type { Home } from '../../system/home.ts';
import { readConnections } from '../connections.ts';
import { readEndpoint } from '../endpoint.ts';
import { unhookedEvents } from '../hook-entries.ts';
import type { HookedEvent } from '../host.ts';
import { readSettings } from '../settings-text.ts';
import { http } from './http.ts';
import { bareVariables, schemaErrors } from './switches.ts';

const real = (path: string): string => ifPossible(() => realpathSync(path)) ?? path;

function obstructsHttp(file: string, { sandbox, allowedHttpHookUrls }: JsonObject, home: Home): boolean {
  const endpoint = readEndpoint(home);
  if (!endpoint || (sandbox ?? allowedHttpHookUrls) === undefined) return false;
  const found = http.obstacles({ userHome: homedir(), root: dirname(dirname(file)) }, endpoint);
  return found.some((obstacle) => obstacle.includes(file));
}

/** Whether the changed file would end the host's calls to us. `uninstall` forgets a file first, so its edit passes. */
export function disconnects(file: string, events: readonly HookedEvent[], home: Home): boolean {
  const settings = ifPossible(() => readSettings(file, false));
  const connections = readConnections(home);
  if (settings && (settings.disableAllHooks === true || obstructsHttp(file, settings, home))) return true;
  if (!connections.some((connection) => real(connection.file) === real(file))) return false;
  if (!settings) return true;
  const unhooked = unhookedEvents(events, settings, readEndpoint(home));
  return [unhooked, schemaErrors(settings), bareVariables(asObject(settings.env))].flat().length > 0;
}
