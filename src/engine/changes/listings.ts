// Which files of a working tree may have changed: the dirty ones, those that commits took, and those no longer dirty.
import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { Sqlite } from '../../ledger/sqlite.ts';
import type { Scene } from '../../outcomes/claims/world.ts';
import type { ChangedFile, Worktree } from '../../system/worktree.ts';
import { suspectsIn } from './causes.ts';
import { FILES, type Known, type Scanned } from './known.ts';
import { lostPaths } from './lost-paths.ts';
import { COMMITS, commitsSince, type NewCommit } from './new-commits.ts';
import { paced } from './paced.ts';

/** All that git and the session say of one path. */
export interface Listing {
  key: string;
  path?: string;
  known?: Known;
  /** How it differs from HEAD, and how HEAD differs in it from the last scan's. */
  dirty?: ChangedFile;
  moved?: ChangedFile;
  steps: { commit: NewCommit; file: ChangedFile }[];
}

export interface Listed {
  listings: Listing[];
  /** Each with the keyed hashes of its files' paths. */
  commits: (NewCommit & { keys: string[] })[];
}

export interface Tree {
  root: string;
  worktree: Worktree;
  last?: Scanned;
  /** The time of the last scan, else of the session's start. */
  since: number;
}

function historyOf(
  { root, worktree: { head }, last, since }: Tree,
  scene: Scene,
): Promise<[NewCommit[], ChangedFile[]?]> {
  const { world, state } = scene;
  const hasMoved = last !== undefined && head !== last.head && (last.head !== undefined || !last.failed);
  const isKnown = (id: string): boolean => id === last?.head || state.get(COMMITS, id) !== undefined;
  return Promise.all([
    head && (hasMoved || suspectsIn(state).length > 0) ? commitsSince(root, since, isKnown, world) : [],
    head && hasMoved ? world.changesBetween(root, last.head, head) : [],
  ]);
}

export async function listFiles(tree: Tree, scene: Scene, db: Sqlite): Promise<Listed> {
  const { state, digest } = scene;
  const [commits, moved = []] = await historyOf(tree, scene);
  const top = realpathSync(tree.root);
  const known = new Map(state.list<Known>(FILES));
  const listings = new Map<string, Listing>();
  const listed = (file: ChangedFile): Listing => {
    const path = join(top, file.path);
    const key = digest(path);
    const listing = listings.get(key) ?? { key, path, known: known.get(key), steps: [] };
    listings.set(key, listing);
    return listing;
  };
  for (const commit of commits) await paced(commit.files, (file) => listed(file).steps.push({ commit, file }));
  // A file that only left the index is listed twice, and the first entry has its content.
  await paced(tree.worktree.files, (file) => Object.assign(listed(file), { dirty: listed(file).dirty ?? file }));
  await paced(moved, (file) => Object.assign(listed(file), { moved: file }));

  const here = digest(tree.root);
  const lost = new Set([...known].flatMap(([key, file]) => (file.tree === here && !listings.has(key) ? key : [])));
  const paths = await lostPaths(lost, top, scene, db);
  for (const key of paths ? lost : [])
    listings.set(key, { key, path: paths?.get(key), known: known.get(key), steps: [] });
  return {
    listings: [...listings.values()],
    commits: commits.map((commit) => ({ ...commit, keys: commit.files.map((file) => listed(file).key) })),
  };
}
