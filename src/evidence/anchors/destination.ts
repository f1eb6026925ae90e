import { homedir } from 'node:os';
import { resolve } from 'node:path';
import type { Policy } from '../../policy/policy.ts';
import type { Checkpoint } from '../../proof/checkpoint.ts';
import { findRepository } from '../../system/repository.ts';
import { appendToFile, readFromFile } from './file.ts';
import { fetchFromRemote, pushToRemote, type Remote } from './git.ts';

/** Where checkpoints are kept. Each kind only ever adds, so that a later anchor cannot hide an earlier one. */
export type Destination = { file: string } | Remote;

export const fileAt = (path: string): Destination => ({ file: resolve(path.replace(/^~(?=[\\/])/, () => homedir())) });

export const nameOf = (to: Destination): string => ('file' in to ? to.file : `the git remote ${to.git}`);

export function destinationsOf({ file, git }: { file?: string; git?: string }, cwd: string): Destination[] {
  const folder = findRepository(cwd)?.root ?? cwd;
  // A path counts from here, and a name from anywhere in the repository.
  const remote = git?.startsWith('.') ? resolve(cwd, git) : git;
  return [...(file === undefined ? [] : [fileAt(file)]), ...(remote === undefined ? [] : [{ git: remote, folder }])];
}

/** A repository's `anchor` table is in the policy only once a person has trusted it. */
export const configuredIn = ({ anchor = {} }: Policy, cwd: string): Destination[] => destinationsOf(anchor, cwd);

export const send = async (to: Destination, checkpoint: Checkpoint): Promise<void> =>
  'file' in to ? appendToFile(to.file, checkpoint) : pushToRemote(to, checkpoint);

/** A file gives all that it holds. A remote keeps a ref for each log, and gives that of `origin`. */
export const fetchAnchors = async (from: Destination, origin: string): Promise<Checkpoint[]> =>
  'file' in from ? readFromFile(from.file) : fetchFromRemote(from, origin);
