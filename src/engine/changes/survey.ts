// Reads the files of one working tree that may have changed since the last scan.
import { lstatSync } from 'node:fs';
import type { Sqlite } from '../../ledger/sqlite.ts';
import { CLOCK_SLACK_MS } from '../../outcomes/claims/activity.ts';
import type { Scene } from '../../outcomes/claims/world.ts';
import { ifPossible } from '../../system/attempt.ts';
import type { Sighting } from './book.ts';
import { type Scanned, TREES } from './known.ts';
import { type Listed, type Listing, listFiles, type Tree } from './listings.ts';
import { startOfSession } from './neighbours.ts';
import { paced } from './paced.ts';

/** Files read in one scan: those that changed, and those that were dirty before it. */
export const MAX_CHANGED = 10_000;
const MAX_OLDER = 2000;
/** Stands for the content of a file that git lists and that cannot be opened. */
const UNREADABLE = 'unreadable';

export type Found = Sighting & {
  /** By its times it has not changed since the last scan, though its folder may have moved. */
  older: boolean;
  /** It only follows HEAD, as after a checkout or a pull. */
  follows: boolean;
};

export interface Survey {
  since: number;
  scanned: Scanned;
  found: Found[];
  commits: Listed['commits'];
  /** Changed files past the limit. */
  unread: number;
}

/** The file as each commit took it, and as it is now. */
function read(listing: Listing, when: Pick<Found, 'at' | 'older'>, tree: Tree, { world, digest }: Scene): Found[] {
  const { key, path, known, dirty, moved, steps } = listing;
  const stats = path ? ifPossible(() => lstatSync(path, { throwIfNoEntry: false })) : undefined;
  const isThere = dirty !== undefined && dirty.change !== 'deleted';
  // A folder is a submodule or a repository within this one, unless it took a file's place.
  if (stats?.isDirectory() && dirty?.change !== 'deleted') return [];
  const readable = path && stats && !stats.isDirectory() ? world.contentId(path, tree.worktree.head) : undefined;
  const id = readable ?? (isThere || stats?.isFile() ? UNREADABLE : undefined);
  const mayPredate = (!tree.last || tree.last.partial) && stats && stats.birthtimeMs < tree.since - CLOCK_SLACK_MS;
  const now: Found = {
    ...when,
    key,
    path,
    id,
    was: (moved ?? steps[0]?.file ?? dirty)?.was ?? (mayPredate ? undefined : null),
    exact: id !== undefined,
    seen: world.now(),
    tree: dirty && digest(tree.root),
    follows: !dirty && steps.length === 0 && known?.tree === undefined,
  };
  const committed = steps.map(({ commit, file }): Found => {
    const then = now.at <= commit.at ? {} : { id: file.now, at: commit.at, exact: false, seen: commit.at };
    return { ...now, ...then, commit: commit.id };
  });
  return [...committed, now];
}

const isGone = ({ path, dirty, moved }: Listing): boolean => !path || (dirty ?? moved)?.change === 'deleted';

/** Undefined if git could not say. */
export async function survey(root: string, scene: Scene, db: Sqlite): Promise<Survey | undefined> {
  const { world, state, digest, event } = scene;
  const began = world.now();
  const last = state.get<Scanned>(TREES, digest(root));
  const since = last?.at ?? startOfSession(db, event.session);
  const worktree = await world.worktree(root);
  if (!worktree) return undefined;
  const tree = { root, worktree, last, since };
  const { listings, commits } = await listFiles(tree, scene, db);

  const mayHaveMoved = listings.some(isGone);
  const found: Found[] = [];
  const count = { changed: 0, older: 0 };
  await paced(listings, (listing) => {
    const { path, known, dirty } = listing;
    const at = path ? world.changedAt(path) : began;
    const older = at < (known?.seen ?? since) - CLOCK_SLACK_MS;
    if (older && (known ? dirty && known.tree : last?.partial && !mayHaveMoved)) return;
    if (older ? ++count.older <= MAX_OLDER : ++count.changed <= MAX_CHANGED)
      found.push(...read(listing, { at, older }, tree, scene));
  });
  const partial = count.older > MAX_OLDER || count.changed > MAX_CHANGED || last?.partial;
  const unread = Math.max(0, count.changed - MAX_CHANGED);
  return { since, scanned: { at: began, head: worktree.head, partial }, found, commits, unread };
}
