import { homedir, tmpdir } from 'node:os';
import { delimiter } from 'node:path';
import { MAX_PAYLOAD_BYTES } from '../hosts/payload.ts';
import { HOSTS } from '../hosts/registry.ts';
import { writeAtomically } from '../system/files.ts';
import type { Home } from '../system/home.ts';
import { shellQuote } from '../system/programs.ts';
import launcher from './scripts/launcher.sh';
import relayClient from './scripts/relay.pl';
import relay from './scripts/relay.sh';
import { type Carriers, hookCommand, lastingPath, socketAddress } from './transport.ts';

const EXECUTABLE = 0o700;

function eventsThatAre(kind: 'slow' | 'guarded' | 'background'): string {
  const names = HOSTS.flatMap(({ events }) => events.filter((event) => event[kind]).map(({ name }) => name));
  return [...new Set(names)].join(' | ');
}

/** Writes the relay and the launcher, with this machine's paths pinned in them. */
export function writeScripts(home: Home, { perl = '', curl = '', node }: Carriers): void {
  const values: Record<string, string> = {
    HOME: shellQuote(home.folder),
    USER_HOME: shellQuote(homedir()),
    TMPDIR: shellQuote(tmpdir()),
    PATH: shellQuote([...new Set([...lastingPath(), '/usr/bin', '/bin'])].join(delimiter)),
    NODE: shellQuote(node),
    PERL: shellQuote(perl),
    CURL: shellQuote(curl),
    SLOW: eventsThatAre('slow'),
    GUARDED: eventsThatAre('guarded'),
    BACKGROUND: eventsThatAre('background'),
    LIMIT: String(MAX_PAYLOAD_BYTES + 1),
    ADDRESS: socketAddress(process.platform),
  };
  const filled = (script: string): string => script.replace(/@([A-Z_]+)@/g, (_, name: string) => values[name] ?? '');
  writeAtomically(home.launcher, filled(launcher), EXECUTABLE);
  writeAtomically(home.relayClient, filled(relayClient));
  writeAtomically(home.relay, filled(relay), EXECUTABLE);
}

/** On Windows a plugin's hooks run in Git Bash, and find this in the relay's place. */
export function writeDirectRelay(home: Home, carriers: Carriers): void {
  writeAtomically(home.relay, `#!/bin/sh\nexec ${hookCommand(home, carriers, '"$1"', '"$2"')}\n`, EXECUTABLE);
}
