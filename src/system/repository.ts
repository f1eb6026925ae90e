// Finds a repository from its files alone: starting git would cost more than the rest of a hook.
import { readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { ifPossible } from './attempt.ts';
import { readText, statIfThere } from './files.ts';

export interface Repository {
  /** The top of the working tree that holds the folder. */
  root: string;
  /** That tree's own git folder, and the one that all its worktrees share. */
  gitDir: string;
  commonDir: string;
}

/** Git's small files each hold one path, relative to their own folder. */
function pathIn(file: string): string | undefined {
  const path = ifPossible(() => readText(file))?.replace(/^gitdir: /, '');
  return path ? resolve(dirname(file), path.trim()) : undefined;
}

export function findRepository(folder: string): Repository | undefined {
  for (let root = resolve(folder); ; root = dirname(root)) {
    const dotGit = join(root, '.git');
    const stats = statIfThere(dotGit);
    if (stats?.isDirectory()) return { root, gitDir: dotGit, commonDir: dotGit };
    const gitDir = stats && pathIn(dotGit);
    if (gitDir) return { root, gitDir, commonDir: pathIn(join(gitDir, 'commondir')) ?? gitDir };
    if (root === dirname(root)) return undefined;
  }
}

/** The working tree that the repository was cloned as. A submodule's or a bare one's is the tree at hand. */
export const mainTreeOf = ({ root, commonDir }: Repository): string =>
  basename(commonDir) === '.git' ? dirname(commonDir) : root;

export function worktreesOf(repository: Repository): string[] {
  const folder = join(repository.commonDir, 'worktrees');
  const names = statIfThere(folder)?.isDirectory() ? readdirSync(folder) : [];
  const linked = names.flatMap((name) => pathIn(join(folder, name, 'gitdir')) ?? []).map(dirname);
  return [...new Set([repository.root, mainTreeOf(repository), ...linked])];
}

/** Undefined while HEAD is detached. A repository that keeps its refs in a table names `.invalid` here. */
export const branchOf = ({ gitDir }: Repository): string | undefined =>
  /^ref: refs\/heads\/(?!\.invalid)(.+)/.exec(ifPossible(() => readText(join(gitDir, 'HEAD'))) ?? '')?.[1];
