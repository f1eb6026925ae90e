import { realpathSync } from 'node:fs';
import { asObject } from '../../event/json.ts';
import { ifPossible } from '../../system/attempt.ts';
import type { Home } from '../../system/home.ts';
import { readConnections } from '../connections.ts';
import { unhookedEvents } from '../hook-entries.ts';
import type { HookedEvent } from '../host.ts';
import { readSettings } from '../settings-text.ts';
import { bareVariables, schemaErrors } from './switches.ts';

const real = (path: string): string => ifPossible(() => realpathSync(path)) ?? path;

/** Whether the changed file would end the host's calls to us. `uninstall` forgets a file first, so its edit passes. */
export function disconnects(file: string, events: readonly HookedEvent[], home: Home): boolean {
  const settings = ifPossible(() => readSettings(file, false));
  const connections = readConnections(home);
  if (settings?.disableAllHooks === true) return true;
  if (!connections.some((connection) => real(connection.file) === real(file))) return false;
  if (!settings) return true;
  const faults = [unhookedEvents(events, settings), schemaErrors(settings), bareVariables(asObject(settings.env))];
  return faults.flat().length > 0;
}
