import { asObject } from '../../event/json.ts';
import type { Folders } from '../host.ts';
import { settingsOrNone } from '../settings-text.ts';
import { settingsFiles } from './folders.ts';

/** The settings file that switches Gatelog's plugin on, from whichever marketplace it came. */
export function pluginEnabledIn(folders: Folders): string | undefined {
  const switches = Object.values(settingsFiles(folders)).flatMap((file) =>
    Object.entries(asObject(settingsOrNone(file).enabledPlugins)).map(([name, on]) => [name, on && file] as const),
  );
  const [, file] = [...new Map(switches)].find(([name, on]) => name.startsWith('gatelog@') && on) ?? [];
  return file || undefined;
}
