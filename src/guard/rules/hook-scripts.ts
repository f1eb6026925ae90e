import { resolve } from 'node:path/posix';
import type { Place } from '../../session/place.ts';
import type { Machine } from '../../shell/machine.ts';

const MAX_SETTINGS_BYTES = 1024 * 1024;
const COMMANDS = /"(?:command|args)"\s*:\s*\[?\s*"((?:[^"\\]|\\.)*)"/g;
const PROJECT = /^\$\{?\w*PROJECT_DIR\}?/;
const HOME = /^(~|\$\{?HOME\}?)/;

/** The scripts that the hosts' settings run: of each command, the first path that is not an installed program. */
export function hookScripts(place: Place, machine: Machine): string[] {
  // Read as text, so that comments or a stray comma in the file do not hide its hooks.
  const texts = place.hookSettings.map((file) => machine.text(file, MAX_SETTINGS_BYTES) ?? '');
  return texts
    .filter((text) => text.includes('"hooks"'))
    .flatMap((text) =>
      [...text.matchAll(COMMANDS)].flatMap(([, command = '']) =>
        command.split(/&&|\|\||[;|]/).flatMap((part) => {
          const words = (part.replaceAll('\\"', '"').match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? []).map((word) =>
            word.replace(/["']/g, ''),
          );
          const script = words
            .slice(0, 3)
            .find((word) => /\/|\.(sh|py|[cm]?js|ts)$/.test(word) && !/^\/(usr|bin|dev)\/|^[\d&]?>|=/.test(word));
          return script && words[0] !== 'cd'
            ? resolve(
                place.root,
                script.replace(PROJECT, '.').replace(HOME, () => place.userHome),
              )
            : [];
        }),
      ),
    );
}
