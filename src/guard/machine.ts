import { lstatSync, readdirSync, readFileSync, readlinkSync, statSync } from 'node:fs';
import type { Situation } from '../session/decider.ts';
import type { Entry, Machine } from '../shell/machine.ts';
import { ifPossible } from '../system/attempt.ts';
import { nativePath } from './windows-paths.ts';

function entry(path: string): Entry | undefined {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (stats?.isSymbolicLink()) return { kind: 'link', target: readlinkSync(path) };
  return stats && { kind: stats.isFile() ? 'file' : stats.isDirectory() ? 'folder' : 'other' };
}

function text(path: string, maxBytes: number): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  // A pipe or a device could keep a read waiting for ever, and so could a file in /proc, whose size is 0.
  if (!stats?.isFile() || stats.size > maxBytes) return undefined;
  return stats.size ? readFileSync(path, 'utf8') : '';
}

/** This machine's files. */
export const machine: Machine = {
  entry: (path) => ifPossible(() => entry(nativePath(path))),
  list: (folder) => ifPossible(() => readdirSync(nativePath(folder))) ?? [],
  text: (path, maxBytes) => ifPossible(() => text(nativePath(path), maxBytes)),
};

export const NO_FILES: Machine = { entry: () => undefined, list: () => [], text: () => undefined };

/** The files as they are now say nothing of an event that is past. */
export const machineFor = ({ past }: Pick<Situation, 'past'>): Machine => (past === undefined ? machine : NO_FILES);
