import { join } from 'node:path';
import type { ChangedFile, Worktree } from '../../system/worktree.ts';
import { CLOCK_SLACK_MS } from './activity.ts';
import { type CodeFile, codeFile, covers, type Reach } from './coverage.ts';
import type { Scene } from './world.ts';

/** The content that a run checked: a commit, and each covered file that differed from it, all as keyed hashes. */
export type Snapshot = {
  root: string;
  at: number;
  head?: string;
  files: Record<string, string>;
  /** New files at the top of the tree, which are mostly scratch: to delete one changes nothing. */
  loose: string[];
};

/** A file whose content is not what a run checked. Of one that is back as committed, only the `id` is known. */
export interface Difference {
  id: string;
  code?: CodeFile;
  at?: number;
}

/** Beyond the most recently changed files, a file's time alone tells whether it changed again. */
const MAX_FILES = 500;

interface Covered extends ChangedFile {
  full: string;
  code: CodeFile;
  at: number;
}

function covered(files: ChangedFile[], root: string, reach: Reach, scene: Scene): Covered[] {
  return files.flatMap((file) => {
    const full = join(root, file.path);
    const code = codeFile(full, file.change !== 'untracked', scene);
    return code && covers(reach, code) ? { ...file, full, code, at: scene.world.changedAt(full) } : [];
  });
}

export function snapshotOf({ head, files }: Worktree, root: string, reach: Reach, scene: Scene): Snapshot {
  const { world, digest } = scene;
  const newest = covered(files, root, reach, scene)
    .sort((a, b) => b.at - a.at)
    .slice(0, MAX_FILES);
  return {
    root: digest(root),
    at: world.now(),
    head,
    files: Object.fromEntries(newest.map(({ full }) => [digest(full), digest(world.contentId(full, head) ?? '')])),
    loose: newest
      .filter(({ change, path }) => change === 'untracked' && !path.includes('/'))
      .map(({ full }) => digest(full)),
  };
}

/** `committed` is what changed between the snapshot's commit and the present one. */
export function differences(
  snapshot: Snapshot,
  present: { root: string; worktree: Worktree; committed: ChangedFile[] },
  reach: Reach,
  scene: Scene,
): Difference[] {
  const { world, digest } = scene;
  // A file in both lists had, at the snapshot, the content that the commits between started from.
  const files = new Map([...present.worktree.files, ...present.committed].map((file) => [file.path, file]));
  const unseen = new Set(Object.keys(snapshot.files));
  for (const path of files.keys()) unseen.delete(digest(join(present.root, path)));
  const changed = covered([...files.values()], present.root, reach, scene).flatMap(({ full, was, code, at }) => {
    if (at < snapshot.at - CLOCK_SLACK_MS) return [];
    const id = digest(full);
    const isSame = (snapshot.files[id] ?? digest(was ?? '')) === digest(world.contentId(full, snapshot.head) ?? '');
    const isOlder =
      snapshot.files[id] === undefined && at <= snapshot.at && Object.keys(snapshot.files).length >= MAX_FILES;
    return isSame || isOlder ? [] : { id, code, at };
  });
  return [...changed, ...[...unseen].filter((id) => !snapshot.loose.includes(id)).map((id) => ({ id }))];
}
