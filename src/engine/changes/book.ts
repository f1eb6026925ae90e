import type { JsonObject } from '../../event/json.ts';
import type { Draft } from '../../event/record.ts';
import type { Situation } from '../../session/decider.ts';
import type { State } from '../../session/state.ts';
import { authorship, type Cause, explain, type Suspect, suspectsIn } from './causes.ts';
import { beforeOf, contentAs, FILES, type Known, knownFile, nextFileNumber } from './known.ts';
import type { Neighbour } from './neighbours.ts';

/** A file as it is, or as a commit shows that it was. */
export interface Sighting {
  /** The keyed hash of its path. The path itself is absent only for a file that vanished with its name. */
  key: string;
  path?: string;
  /** The id of its content. Absent if there is no file. */
  id?: string;
  /** Its content before, in case the session has not seen it: an id, `null` for no file, or absent if nobody knows. */
  was?: string | null;
  /** When it changed, or if not `exact`, the latest time at which it can have. */
  at: number;
  exact: boolean;
  /** When it was seen to be so. */
  seen: number;
  tree?: string;
  commit?: string;
  /** For each half of a rename, the other's path. */
  renamed?: { from?: string; to?: string };
}

/** Compares files with what the session knew of them, inside the transaction, so that no change is sealed twice. */
export class ChangeBook {
  readonly records: Draft[] = [];
  private ownSuspects?: Suspect[];

  constructor(
    private readonly situation: Situation,
    readonly state: State,
  ) {}

  get suspects(): Suspect[] {
    this.ownSuspects ??= suspectsIn(this.state);
    return this.ownSuspects;
  }

  /** Takes the file as it is, and seals nothing. */
  accept({ key, id, seen, tree }: Sighting, more: Partial<Known> = {}): void {
    const { file, author, content } = knownFile(this.state, key) ?? {};
    const now = contentAs(id, this.situation.digest);
    this.state.set(FILES, key, {
      ...now,
      seen,
      tree,
      file,
      author: now.content === content ? author : undefined,
      ...more,
    });
  }

  differs({ key, id, was, seen }: Sighting): boolean {
    const known = knownFile(this.state, key);
    if (known) return known.seen <= seen && known.content !== (id && this.situation.digest(id));
    return was === undefined || (was ?? undefined) !== id;
  }

  seal(sighting: Sighting, cause?: Cause): void {
    const { key, path, id, was, at, commit, renamed } = sighting;
    const known = knownFile(this.state, key);
    const existed = known ? known.content !== undefined : was !== null;
    const change = id === undefined ? 'deleted' : existed ? 'modified' : 'created';
    const file = known?.file ?? nextFileNumber(this.state);
    const by = authorship(cause);
    const fields: JsonObject = {
      ...by,
      change,
      file,
      commit,
      at: new Date(at).toISOString(),
      renamed: renamed && true,
    };
    this.records.push({
      type: 'file.changed',
      fields,
      prepared: known && beforeOf(known, this.situation.digest),
      content: { before: known ? undefined : (was ?? undefined), after: id },
      details: { cwd: this.situation.event.cwd, path, ...renamed },
    });
    this.accept(sighting, { file, author: by.author });
  }

  /** For a change that no call reported. With `explainedOnly`, one that no call explains is not the session's matter. */
  discover(sighting: Sighting, neighbours: Neighbour[], explainedOnly = false): void {
    if ((knownFile(this.state, sighting.key)?.seen ?? 0) > sighting.seen) return;
    const differs = this.differs(sighting);
    const cause = differs ? explain(sighting, this.suspects, this.situation.digest) : undefined;
    const isNews =
      differs && (cause || !explainedOnly) && !neighbours.some((each) => this.isTheirs(sighting, each, cause));
    if (isNews) this.seal(sighting, cause);
    else this.accept(sighting);
  }

  /** Whether another session has sealed this change, or will with a better account of it. */
  private isTheirs(sighting: Sighting, { state, suspects }: Neighbour, ours?: Cause): boolean {
    const { digest } = this.situation;
    const { key, id, at, exact, tree } = sighting;
    const known = knownFile(state, key);
    const isSealed = known?.author && known.content === (id && digest(id)) && (!exact || known.seen >= Math.floor(at));
    if (isSealed && (known.author === 'agent' || !ours)) return true;
    const inTree = suspects.filter(({ trees }) => !tree || trees.includes(tree));
    const theirs = ours?.link === 'effect' ? undefined : explain(sighting, inTree, digest);
    return theirs !== undefined && (!ours || theirs.link === 'effect');
  }
}
