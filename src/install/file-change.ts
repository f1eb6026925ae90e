import { lstatSync, readlinkSync, realpathSync, rmSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { codeOf, GatelogError } from '../event/error.ts';
import { ifPossible } from '../system/attempt.ts';
import { PRIVATE_FILE, readSmallFile, readText, statIfThere, writeAtomically } from '../system/files.ts';
import type { Home } from '../system/home.ts';

const BOM = '\ufeff';

/** A planned change to one of the person's files. Undefined text means no file. */
export interface FileChange {
  path: string;
  before?: string;
  after?: string;
  /** The file then becomes the person's alone. */
  holdsToken?: boolean;
}

/** The file behind any links, even one that does not exist yet, so that a link stays a link. */
function targetOf(path: string): string {
  const real = ifPossible(() => realpathSync(path));
  if (real || !lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return real ?? path;
  return resolve(realpathSync(dirname(path)), readlinkSync(path));
}

/** Backs the file up, then replaces it in one step, keeping its mode and byte order mark. Gives the backup's path. */
export function applyChange(home: Home, { path, before, after, holdsToken }: FileChange): string | undefined {
  if (before === after) return undefined;
  if (readText(path) !== before) {
    throw new GatelogError(
      'conflict',
      `${path} changed in the meantime, and was left alone.`,
      'Run the command again.',
    );
  }
  const target = targetOf(path);
  const original = readSmallFile(path)?.toString();
  const backup = join(home.backups, `${new Date().toISOString().replaceAll(':', '-')}-${basename(path)}`);
  if (original !== undefined) writeAtomically(backup, original);
  try {
    const mode = (statIfThere(target)?.mode ?? PRIVATE_FILE) & (holdsToken ? 0o700 : 0o777);
    if (after === undefined) rmSync(target);
    else writeAtomically(target, (original?.startsWith(BOM) ? BOM : '') + after, mode);
  } catch (cause) {
    const message = `${target} cannot be written (${codeOf(cause)}), and was left alone.`;
    throw new GatelogError('storage', message, 'Check its folder, or edit it by hand with `gatelog init --print`.', {
      cause,
    });
  }
  return original === undefined ? undefined : backup;
}
