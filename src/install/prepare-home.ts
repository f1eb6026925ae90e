import { chmodSync } from 'node:fs';
import { makePrivateFolder, PRIVATE_FOLDER } from '../system/files.ts';
import type { Home } from '../system/home.ts';
import { installRuntime } from './runtime.ts';
import type { Carriers } from './transport.ts';
import { writeDirectRelay, writeScripts } from './write-scripts.ts';

/** Puts in the home all that hooks run, or mends it. Says whether the runtime changed. */
export function prepareHome(home: Home, carriers: Carriers): boolean {
  makePrivateFolder(home.folder);
  chmodSync(home.folder, PRIVATE_FOLDER);
  // A full disk often takes an empty file, but no new folder.
  makePrivateFolder(home.spool);
  const changed = installRuntime(home);
  if (carriers.sh) writeScripts(home, carriers);
  else writeDirectRelay(home, carriers);
  return changed;
}
