import type { DiscardEffect, Discarded } from '../../event/effect.ts';
import { REBUILDABLE } from './terrain.ts';

/** Runs git in the repository and gives its lines. Undefined when it cannot tell. */
export type Ask = (...args: string[]) => Promise<string[] | undefined>;

/** Whether something would be lost. Undefined when the repository cannot be looked at. */
type Look = (effect: DiscardEffect, ask: Ask) => Promise<boolean | undefined>;

const SHARED = /^(main|master|trunk|dev|develop(ment)?|prod(uction)?|stag(e|ing)|stable|next|release([/-].*)?)$|\*/;

const any = (lines: string[] | undefined): boolean | undefined => lines && lines.length > 0;
const status = (ask: Ask, paths: string[] = []): ReturnType<Ask> =>
  ask('status', '--porcelain', '-uno', '--', ...paths);
const others = (ask: Ask, paths: string[] = [], ...more: string[]): ReturnType<Ask> =>
  ask('ls-files', '--others', '--exclude-standard', '--directory', '--no-empty-directory', ...more, '--', ...paths);
const currentBranch = async (ask: Ask): Promise<string | undefined> => (await ask('branch', '--show-current'))?.[0];

/** Whether a branch holds a commit that no other branch, tag or remote does, nor any of `kept`. */
async function holdsAlone(ask: Ask, tip: string, branch: string, ...kept: string[]): Promise<boolean | undefined> {
  const elsewhere = [`--exclude=${branch}`, '--branches', '--remotes', '--tags'];
  return any(await ask('rev-list', '-1', tip, '--not', ...elsewhere, '--end-of-options', ...kept, '--'));
}

export const LOSSES: Record<Discarded, Look> = {
  changes: async ({ paths }, ask) => any(await status(ask, paths)),
  unstaged: async ({ paths }, ask) => (await status(ask, paths))?.some((line) => /^.[^ D]/.test(line)),
  untracked: async ({ paths }, ask) => (await others(ask, paths))?.some((path) => !REBUILDABLE.test(path)),
  ignored: async ({ paths }, ask) => (await others(ask, paths, '--ignored'))?.some((path) => !REBUILDABLE.test(path)),
  worktree: async (_, ask) => any(await ask('status', '--porcelain')),
  stash: async (_, ask) => any(await ask('stash', 'list')),
  history: async (_, ask) => any(await ask('rev-list', '-1', '--all')),
  commits: async ({ ref = 'HEAD' }, ask) => holdsAlone(ask, 'HEAD', (await currentBranch(ask)) ?? 'HEAD', ref),
  branch: async ({ ref = 'HEAD' }, ask) => {
    if (ref === 'HEAD' || ref.includes('$')) return true;
    const exists = any(await ask('for-each-ref', `refs/heads/${ref}`));
    return exists && holdsAlone(ask, `refs/heads/${ref}`, ref);
  },
  'remote-branch': async ({ ref, lease }, ask) => {
    const branch = ref ?? (await currentBranch(ask));
    // A lease on a branch that cannot be named is the everyday way to update one's own.
    if (branch === undefined || branch.startsWith('$')) return !lease;
    if (SHARED.test(branch)) return true;
    const defaults = await ask('for-each-ref', '--format=%(symref:lstrip=3)', 'refs/remotes/*/HEAD');
    return defaults?.includes(branch) ?? false;
  },
};
