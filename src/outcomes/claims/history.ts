import { join } from 'node:path';
import type { ChangedFile } from '../../system/worktree.ts';
import { isWithin, type Span, spansOf, WRITES, type Write } from './activity.ts';
import { type CodeFile, codeFile, covers } from './coverage.ts';
import { COMMITS, type GitCall } from './git-calls.ts';
import { type Run, SNAPSHOTS } from './runs.ts';
import { type Difference, differences, type Snapshot } from './snapshot.ts';
import { rootKnownAs, type Scene } from './world.ts';

/** How the code that a run covers has changed since. */
export interface Drift {
  /** By this session, which makes the run stale. */
  own: (CodeFile | undefined)[];
  /** The number of files that someone else changed. */
  others: number;
}

/** What the session has done to the files, read once for a stop. */
export class History {
  readonly writes: Map<string, Write>;
  readonly spans: Span[];
  private readonly commits = new Map<string, Promise<ChangedFile[] | undefined>>();

  constructor(private readonly scene: Scene) {
    this.writes = new Map(scene.state.list<Write>(WRITES));
    this.spans = spansOf(scene.state);
  }

  async driftSince(key: string, run: Run): Promise<Drift> {
    const changed = await this.differencesSince(key, run);
    const unnamed = run.outdated ? [undefined] : [];
    if (!changed) {
      const later = [...this.writes.values()].filter(({ seq, code }) => seq > run.seq && code && covers(run, code));
      return { own: [...unnamed, ...later.map(({ code }) => code)], others: 0 };
    }
    const spans = this.spans.filter(({ seq, edits }) => edits && seq > run.seq);
    const own = changed.filter(
      ({ id, at }) =>
        (this.writes.get(id)?.seq ?? -1) > run.seq || spans.some((span) => at === undefined || isWithin(at, span)),
    );
    return { own: [...unnamed, ...own.map(({ code }) => code)], others: changed.length - own.length };
  }

  /** The uncommitted files of a working tree that the session changed after a record. */
  async uncommitted(root: string, after = -1): Promise<ChangedFile[]> {
    const { world, digest } = this.scene;
    const spans = this.spans.filter(({ seq, edits }) => edits && seq > after);
    return ((await world.worktree(root))?.files ?? []).filter(({ path, change }) => {
      const full = join(root, path);
      if ((this.writes.get(digest(full))?.seq ?? -1) > after) return true;
      if (!spans.length || (change === 'untracked' && !codeFile(full, false, this.scene))) return false;
      const at = world.changedAt(full);
      return spans.some((span) => isWithin(at, span));
    });
  }

  async changedFiles(): Promise<boolean> {
    const { state, world, event } = this.scene;
    if ([...this.writes.values()].some(({ inProject }) => inProject)) return true;
    if (state.list<GitCall>(COMMITS).some(([, { ok }]) => ok)) return true;
    const root = this.spans.some(({ edits }) => edits) ? world.rootOf(event.cwd) : undefined;
    return root !== undefined && (await this.uncommitted(root)).length > 0;
  }

  /** Undefined where there is no working tree to compare. */
  private async differencesSince(key: string, run: Run): Promise<Difference[] | undefined> {
    const { state, world } = this.scene;
    const snapshot = state.get<Snapshot>(SNAPSHOTS, key);
    const root = snapshot && rootKnownAs(snapshot.root, this.scene);
    const worktree = root && (await world.worktree(root));
    if (!snapshot || !root || !worktree) return undefined;
    const pair = `${root} ${snapshot.head}`;
    const { head } = worktree;
    if (head && head !== snapshot.head && !this.commits.has(pair))
      this.commits.set(pair, world.changesBetween(root, snapshot.head, head));
    const committed = await (this.commits.get(pair) ?? []);
    return committed && differences(snapshot, { root, worktree, committed }, run, this.scene);
  }
}
