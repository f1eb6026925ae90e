import { CLOCK_SLACK_MS } from '../../outcomes/claims/activity.ts';
import type { World } from '../../outcomes/claims/world.ts';
import type { ChangedFile } from '../../system/worktree.ts';

export const COMMITS = 'changes.commit';
const MAX_ENTRIES = 1000;

/** The reflog's words for a commit with new work in it, and for one that only rearranges old work. */
const AUTHORED = /^(commit(?! \(merge\))|cherry-pick|revert|am)\b/;
const REARRANGED =
  /^commit \(merge\)|^(merge|pull)\b.*: Merge made|^(rebase|pull)[^:]*\((pick|squash|fixup|reword|continue)\)/;

export interface NewCommit {
  id: string;
  at: number;
  files: ChangedFile[];
}

/**
 * The commits made in a working tree after a time, oldest first. Its reflog tells them from those that were fetched or
 * made in another worktree, and still has one whose branch was left since.
 */
export async function commitsSince(
  root: string,
  since: number,
  isKnown: (id: string) => boolean,
  world: World,
): Promise<NewCommit[]> {
  const format = ['--no-show-signature', '--date=unix', '--format=%H %gd %P%x09%gs'];
  const { stdout } = await world.git(root, ['log', '--walk-reflogs', `-n${MAX_ENTRIES}`, ...format, 'HEAD', '--']);
  const commits = new Map<string, NewCommit>();
  for (const [, id = '', seconds, parent, action = ''] of [
    ...stdout.matchAll(/^(\w+) \S*\{(\d+)\} (\w*).*?\t(.*)$/gm),
  ].reverse()) {
    const second = Number(seconds) * 1000;
    if (second + 1000 <= since || isKnown(id) || !(AUTHORED.test(action) || REARRANGED.test(action))) continue;
    const at = world.writtenAt(root, id) ?? Math.min(second + 999, world.now());
    if (at < since - CLOCK_SLACK_MS) continue;
    const files = AUTHORED.test(action) ? await world.changesBetween(root, parent || undefined, id) : [];
    commits.set(id, { id, at, files: files ?? [] });
  }
  return [...commits.values()];
}
