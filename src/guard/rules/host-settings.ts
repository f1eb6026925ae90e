import { resolve } from 'node:path/posix';
import type { Place } from '../../session/place.ts';
import type { Machine } from '../../shell/machine.ts';

const MAX_SETTINGS_BYTES = 1024 * 1024;
// The files are read as text, so that a comment or a stray comma in one hides nothing.
const COMMANDS = /"(?:command|args)"\s*:\s*\[?\s*"((?:[^"\\]|\\.)*)"/g;
const ADDED_FOLDERS = /"(?:additional|include)Directories"\s*:\s*\[([^\][]*)\]/;
const SCRIPT = /\/|\.(sh|py|[cm]?js|ts)$/;
const NO_SCRIPT = /^\/(usr|bin|dev)\/|^[\d&]?>|=/;

/** What the hosts' settings say of the place. */
export interface HostSettings {
  /** Of each hook's command, the first path that is not an installed program. */
  hookScripts: string[];
  addedFolders: string[];
}

function scriptOf(command: string): string[] {
  const quoted = command.replaceAll('\\"', '"').match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? [];
  const words = quoted.slice(0, 3).map((word) => word.replace(/["']/g, ''));
  return words[0] === 'cd' ? [] : words.filter((word) => SCRIPT.test(word) && !NO_SCRIPT.test(word)).slice(0, 1);
}

export function readHostSettings({ root, userHome, hookSettings }: Place, machine: Machine): HostSettings {
  const absolute = (path: string): string =>
    resolve(
      root,
      path.replace(/^\$\{?\w*PROJECT_DIR\}?/, '.').replace(/^(~|\$\{?HOME\}?)/, () => userHome),
    );
  const texts = hookSettings.map((file) => machine.text(file, MAX_SETTINGS_BYTES) ?? '');
  const commands = texts.filter((text) => text.includes('"hooks"')).flatMap((text) => [...text.matchAll(COMMANDS)]);
  const folders = texts.flatMap((text) => ADDED_FOLDERS.exec(text)?.[1]?.match(/"[^"]*"/g) ?? []);
  return {
    hookScripts: commands.flatMap(([, command = '']) => command.split(/[&|;]/).flatMap(scriptOf)).map(absolute),
    addedFolders: folders.map((folder) => absolute(folder.slice(1, -1))),
  };
}
