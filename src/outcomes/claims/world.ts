import { closeSync, openSync, readSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { MAX_OUTPUT_CHARS } from '../../scan/runners/summary.ts';
import type { Situation } from '../../session/decider.ts';
import { ifPossible } from '../../system/attempt.ts';
import { statIfThere } from '../../system/files.ts';
import { type Git, git } from '../../system/git.ts';
import { findRepository } from '../../system/repository.ts';
import {
  type ChangedFile,
  changedAt,
  changesBetween,
  contentId,
  type Worktree,
  worktreeAt,
} from '../../system/worktree.ts';

/** All that claims know beyond the session's own events. */
export interface World {
  now(): number;
  /** A file's text, or the end of a long one. */
  read(path: string): string | undefined;
  exists(path: string): boolean;
  /** The top of the working tree that holds a folder. */
  rootOf(folder: string): string | undefined;
  worktree(root: string): Promise<Worktree | undefined>;
  changesBetween(root: string, from: string | undefined, to: string): Promise<ChangedFile[] | undefined>;
  contentId(path: string, head?: string): string | undefined;
  changedAt(path: string): number;
  /** When this machine wrote a commit, to the millisecond, while git still keeps it in a file of its own. */
  writtenAt(root: string, commit: string): number | undefined;
  git: Git;
}

/** An event with the world that it happened in. */
export type Scene = Situation & { world: World };

function readEnd(path: string): string | undefined {
  const stats = statIfThere(path);
  if (!stats?.isFile()) return undefined;
  const bytes = Buffer.alloc(Math.min(stats.size, MAX_OUTPUT_CHARS));
  const file = openSync(path, 'r');
  try {
    return new TextDecoder().decode(bytes.subarray(0, readSync(file, bytes, { position: stats.size - bytes.length })));
  } finally {
    closeSync(file);
  }
}

/** Asks once for each key: the runs that one stop weighs are compared with the same files. */
export function remembering<Rest extends unknown[], Value>(
  look: (key: string, ...rest: Rest) => Value,
): (key: string, ...rest: Rest) => Value {
  const known = new Map<string, Value>();
  return (key, ...rest) => {
    if (!known.has(key)) known.set(key, look(key, ...rest));
    return known.get(key) as Value;
  };
}

/** This machine, as it stands at an event. */
export function machineAt(event: object): World {
  return {
    now: Date.now,
    read: (path) => ifPossible(() => readEnd(path)),
    exists: (path) => statIfThere(path) !== undefined,
    rootOf: remembering((folder) => findRepository(folder)?.root),
    worktree: (root) => worktreeAt(event, root),
    changesBetween,
    contentId: remembering(contentId),
    changedAt: remembering(changedAt),
    writtenAt(root, commit) {
      const folder = findRepository(root)?.commonDir;
      return folder ? statIfThere(join(folder, 'objects', commit.slice(0, 2), commit.slice(2)))?.mtimeMs : undefined;
    },
    git,
  };
}

/** For a session that is over, whose machine cannot be looked at: verdicts rest on its calls alone. */
export const NO_WORLD: World = {
  now: () => 0,
  read: () => undefined,
  exists: () => false,
  rootOf: () => undefined,
  worktree: async () => undefined,
  changesBetween: async () => undefined,
  contentId: () => undefined,
  changedAt: () => 0,
  writtenAt: () => undefined,
  git: async () => ({ stdout: '', stderr: '' }),
};

/** A folder and those above it, nearest first. */
export function upFrom(folder: string): string[] {
  return folder === dirname(folder) ? [folder] : [folder, ...upFrom(dirname(folder))];
}

/** State keeps a working tree as a keyed hash. This finds it again among those that the session can be in. */
export function rootKnownAs(id: string | undefined, { world, place, event, digest }: Scene): string | undefined {
  const roots = [event.cwd, place.root, ...place.project].map((folder) => world.rootOf(folder));
  return roots.find((root) => root !== undefined && digest(root) === id);
}
