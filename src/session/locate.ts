import { homedir, tmpdir } from 'node:os';
import { resolve } from 'node:path';
import type { Home } from '../system/home.ts';
import { findRepository, mainTreeOf, worktreesOf } from '../system/repository.ts';
import type { Place } from './place.ts';

const TEMP_FOLDERS = ['/tmp', '/var/tmp', '/dev/shm', '/private/tmp', '/private/var/folders', '/var/folders'];

/** The settings files of every host, for a person and a project. Passed in, since hosts sit above the engine. */
export type HookSettings = (userHome: string, root: string) => string[];

export interface Whereabouts {
  /** The folder that the session started in, and the one that it is in now. */
  start: string;
  cwd: string;
  folders?: string[];
}

export function locate(home: Home, { start, folders = [] }: Whereabouts, hookSettings: HookSettings): Place {
  const userHome = homedir();
  const repository = findRepository(start);
  const root = repository?.root ?? resolve(start);
  return {
    userHome,
    gatelogHome: home.folder,
    root,
    gitDir: repository?.commonDir,
    project: [...(repository ? worktreesOf(repository) : [root]), ...folders],
    temp: [...new Set([tmpdir(), ...TEMP_FOLDERS])],
    hookSettings: hookSettings(userHome, root),
  };
}

/** The folders whose `.gatelog/policy.toml` applies. Leaving a repository, by `cd` or a worktree, sheds no boundary. */
export function policyRoots({ start, cwd }: Whereabouts): string[] {
  const roots = [...new Set([start, cwd])].flatMap((folder) => {
    const repository = findRepository(folder);
    if (repository) return [mainTreeOf(repository), repository.root];
    return folder === start ? resolve(start) : [];
  });
  return [...new Set(roots)];
}
