import { randomUUID } from 'node:crypto';
import {
  accessSync,
  chmodSync,
  constants,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { codeOf, GatelogError } from '../event/error.ts';
import { ifPossible } from './attempt.ts';

export const PRIVATE_FILE = 0o600;
export const PRIVATE_FOLDER = 0o700;

/** Above any policy, settings or state file in real use. */
export const MAX_TEXT_BYTES = 4 * 1024 * 1024;

export function makePrivateFolder(path: string): void {
  mkdirSync(path, { recursive: true, mode: PRIVATE_FOLDER });
}

/** Undefined where nothing can be seen at the path, for whatever reason. */
export const statIfThere = (path: string): Stats | undefined =>
  ifPossible(() => statSync(path, { throwIfNoEntry: false }));

export const isWritable = (path: string): boolean =>
  ifPossible(() => accessSync(path, constants.W_OK) ?? true) ?? false;

/** A small file's bytes, or undefined if it does not exist. A pipe or a device is refused, since reading it may hang. */
export function readSmallFile(path: string): Buffer | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (stats.isFile() && stats.size <= MAX_TEXT_BYTES) return readFileSync(path);
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return undefined;
    throw new GatelogError('storage', `${path} cannot be read (${codeOf(error)}).`, 'Check its owner and permissions.');
  }
  throw new GatelogError('bad-input', `${path} is not a plain file of at most 4 MB.`, 'Replace it with one.');
}

/** A small UTF-8 file without its byte order mark, or undefined if it does not exist. */
export function readText(path: string): string | undefined {
  const bytes = readSmallFile(path);
  try {
    return bytes && new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new GatelogError('bad-input', `${path} is not UTF-8 text.`, 'Save it as UTF-8.', { cause });
  }
}

export const temporaryBeside = (path: string): string => `${path}.${randomUUID().slice(0, 8)}.tmp`;

/** A reader sees the old content or the new, never a part, even after a power cut. */
export function writeAtomically(path: string, content: string, mode: number = PRIVATE_FILE): void {
  const temporary = temporaryBeside(path);
  makePrivateFolder(dirname(path));
  try {
    writeFileSync(temporary, content, { mode, flush: true });
    chmodSync(temporary, mode);
    renameSync(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
}
