// Hooks run a copy of the package that lies in the home, where no cleared cache or moved checkout can take it.
import { chmodSync, copyFileSync, existsSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ifPossible } from '../system/attempt.ts';
import { BUILD, packageFolder } from '../system/build.ts';
import {
  makePrivateFolder,
  PRIVATE_FILE,
  readText,
  statIfThere,
  temporaryBeside,
  writeAtomically,
} from '../system/files.ts';
import type { Home } from '../system/home.ts';

const ENTRY = 'gatelog.cjs';

/** The package's files, without the addons of other systems. Both processors stay, as Node may be switched to either. */
function runtimeFiles(from: string): string[] {
  const isForeign = (name: string): boolean => name.startsWith('prebuilds') && !name.includes(`${process.platform}-`);
  return readdirSync(from, { recursive: true, encoding: 'utf8' }).filter(
    (name) => !isForeign(name) && !name.endsWith('.d.cts') && statSync(join(from, name)).isFile(),
  );
}

const folderOf = (home: Home): string => join(home.runtime, BUILD);

/** The build that hooks run, if one is there. */
export function installedBuild(home: Home): string | undefined {
  const build = /runtime\/(.+)\//.exec(ifPossible(() => readText(home.entry)) ?? '')?.[1];
  return build !== undefined && existsSync(join(home.runtime, build, ENTRY)) ? build : undefined;
}

export function isWhole(home: Home): boolean {
  const sizeOf = (folder: string, name: string): number | undefined => statIfThere(join(folder, name))?.size;
  return runtimeFiles(packageFolder()).every((name) => sizeOf(folderOf(home), name) === sizeOf(packageFolder(), name));
}

function copyRuntime(home: Home): void {
  const staging = temporaryBeside(folderOf(home));
  for (const name of runtimeFiles(packageFolder())) {
    makePrivateFolder(dirname(join(staging, name)));
    copyFileSync(join(packageFolder(), name), join(staging, name));
    chmodSync(join(staging, name), PRIVATE_FILE);
  }
  rmSync(folderOf(home), { recursive: true, force: true });
  renameSync(staging, folderOf(home));
}

/** Makes this build the one that hooks run, and says whether that changed anything. */
export function installRuntime(home: Home): boolean {
  const earlier = installedBuild(home);
  const whole = isWhole(home);
  if (earlier === BUILD && whole) return false;
  if (!whole) copyRuntime(home);
  writeAtomically(home.entry, `require('./runtime/${BUILD}/${ENTRY}');\n`);
  // The build before stays, since a hook or an MCP server that runs it now loads its parts as it goes.
  const stale = readdirSync(home.runtime).filter((name) => name !== BUILD && name !== earlier);
  for (const name of stale) rmSync(join(home.runtime, name), { recursive: true, force: true });
  return true;
}
