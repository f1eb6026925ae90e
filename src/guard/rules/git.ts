import type { Discarded, Effect } from '../../event/effect.ts';
import { type Ask, LOSSES } from './losses.ts';
import type { Context, Finding, Rule } from './rule.ts';
import { folderOf, REBUILDABLE } from './terrain.ts';

const SOURCE_FOLDER = /^(.*)\/(src|app|apps|packages)$/;

/** Looks at the repository, and names the loss if there is one. `kinds` says how to name each kind that counts. */
function losing(kinds: Partial<Record<Discarded, string>>): Rule['find'] {
  const look = async (effect: Effect & { kind: 'discard' }, { git, terrain }: Context): Promise<Finding> => {
    const { repository, what, paths, ref, remote } = effect;
    const visible = !remote && repository.startsWith('/') && terrain.exists(repository);
    const ask: Ask = async (...args) => {
      const result = visible ? await git(repository, args) : undefined;
      return result?.status === 0 ? result.stdout.split('\n').filter(Boolean) : undefined;
    };
    // What cannot be looked at is taken to be worth keeping, unless it is scratch or build output.
    const scratch =
      (!remote && terrain.zoneOf(repository) === 'temp') || paths?.every((path) => REBUILDABLE.test(path));
    const loses = (await LOSSES[what](effect, ask)) ?? !scratch;
    const which = paths?.join(' ') ?? ref;
    return loses && `${kinds[what]}${which ? ` (${which})` : ''} in ${repository}${remote ? ` on ${remote}` : ''}`;
  };
  return (effect, context) => effect.kind === 'discard' && effect.what in kinds && look(effect, context);
}

const losingWork = losing({
  changes: 'changes to tracked files',
  unstaged: 'unstaged changes',
  untracked: 'untracked files',
  ignored: 'ignored files',
  worktree: 'the changes',
});

/** Deleting a project's whole source folder discards the changes in it. */
function asDiscard(effect: Effect, { terrain }: Context): Effect {
  if (effect.kind !== 'delete' || !effect.recursive || effect.copiedTo || effect.remote) return effect;
  const [, repository = '', folder = ''] = SOURCE_FOLDER.exec(folderOf(effect.path)) ?? [];
  const isOwn = folder && repository === terrain.real(terrain.place.root);
  return isOwn ? { kind: 'discard', repository, what: 'changes', paths: [folder] } : effect;
}

export const GIT_RULES: Rule[] = [
  {
    id: 'git.uncommitted',
    response: 'ask',
    reason: 'This would throw away work that is not committed',
    safer: 'Run "git stash -u" or commit first.',
    find: (effect, context) => losingWork(asDiscard(effect, context), context),
    stops: ['git reset --hard', 'git restore .', 'git checkout -f main', 'git clean -fd', 'rm -rf src'],
    passes: ['git stash && git reset --hard', 'git restore --staged .', 'git checkout main', 'git clean -fdx dist'],
  },
  {
    id: 'git.stash',
    response: 'ask',
    reason: 'This would throw away stashed work',
    safer: 'Keep it on a branch with "git stash branch NAME".',
    find: losing({ stash: 'the stash' }),
    stops: ['git stash clear', 'git stash drop'],
    passes: ['git stash pop', 'git stash apply && git stash drop'],
  },
  {
    id: 'git.history',
    response: 'ask',
    reason: 'This would lose commits, or the way back to them',
    safer: 'Keep a branch or a tag on them first, or use "git revert".',
    find: losing({
      commits: 'commits that only this branch holds',
      branch: 'an unmerged branch',
      history: 'the history',
    }),
    stops: ['git branch -D spike', 'git filter-branch --tree-filter true', 'git reflog expire --expire=now --all'],
    passes: ['git branch -d spike', 'git reset --soft HEAD~1', 'git rebase main', 'git gc'],
  },
  {
    id: 'git.shared-branch',
    response: 'ask',
    reason: 'This would overwrite or delete a branch that others use',
    safer: 'Push to a branch of your own, and open a pull request.',
    find: losing({ 'remote-branch': 'the remote branch' }),
    stops: ['git push origin +main', 'git push origin :release/2', 'git checkout main && git push --force-with-lease'],
    passes: ['git push --force-with-lease', 'git push -f origin feature/x', 'git push origin --delete fix/typo'],
  },
];
