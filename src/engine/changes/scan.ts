// Finds what no call reported, with one `git status` for each working tree that the session has worked in.
import type { Draft } from '../../event/record.ts';
import { count } from '../../event/words.ts';
import { machineAt, remembering, type Scene } from '../../outcomes/claims/world.ts';
import type { Kept, Opinion, Settle, Situation } from '../../session/decider.ts';
import { ChangeBook } from './book.ts';
import { authorship, dismiss, runningAt, suspectsIn } from './causes.ts';
import { knownFile, type Scanned, TREES } from './known.ts';
import { type Neighbour, neighboursOf, startOfSession } from './neighbours.ts';
import { COMMITS } from './new-commits.ts';
import { withRenames } from './renames.ts';
import { MAX_CHANGED, type Survey, survey } from './survey.ts';

function rootsOf({ event, place, state, world, digest }: Scene): string[] {
  const worked = new Set(suspectsIn(state).flatMap(({ trees }) => trees));
  const others = place.project
    .flatMap((folder) => world.rootOf(folder) ?? [])
    .filter((root) => worked.has(digest(root)));
  return [...new Set([world.rootOf(event.cwd), world.rootOf(place.root), ...others])].filter(
    (root) => root !== undefined,
  );
}

function sealCommits({ commits }: Survey, book: ChangeBook, neighbours: Neighbour[], quiet: boolean): void {
  for (const { id, at, keys } of commits) {
    const cause = runningAt(at, book.suspects);
    const isTheirs = ({ state, suspects }: Neighbour): boolean =>
      state.get(COMMITS, id) === 'agent' || (!cause && Boolean(state.get(COMMITS, id) ?? runningAt(at, suspects)));
    if (book.state.get(COMMITS, id) || (quiet && !cause) || neighbours.some(isTheirs)) continue;
    const by = authorship(cause);
    const files = keys.flatMap((key) => knownFile(book.state, key)?.file ?? []);
    book.state.set(COMMITS, id, by.author);
    book.records.push({ type: 'commit.made', fields: { ...by, commit: id, at: new Date(at).toISOString(), files } });
  }
}

function sealSurvey(seen: Survey, book: ChangeBook, neighbours: Neighbour[], quiet: boolean, scene: Scene): void {
  for (const found of withRenames(seen.found, book.state, scene.digest)) {
    const isOld = found.older && !found.renamed && !knownFile(book.state, found.key);
    if (isOld) book.accept(found);
    else book.discover(found, neighbours, quiet || found.follows);
  }
  sealCommits(seen, book, neighbours, quiet);
}

const gap = (cause: string, events?: number): Draft => ({ type: 'gap', fields: { cause, events } });

/** A `quiet` scan opens a session: what it finds was there before, unless an earlier call of the session explains it. */
export async function scan(situation: Situation, { db }: Kept, quiet: boolean): Promise<Settle> {
  const { event } = situation;
  const scene = { ...situation, digest: remembering(situation.digest), world: machineAt(event) };
  const began = Date.now();
  const surveys = await Promise.all(
    rootsOf(scene).map(async (root) => ({ tree: scene.digest(root), seen: await survey(root, scene, db) })),
  );
  return ({ state }): Opinion => {
    const book = new ChangeBook(scene, state);
    const told: string[] = [];
    for (const { tree, seen } of surveys) {
      const last = state.get<Scanned>(TREES, tree);
      if (seen) {
        const isEventful = seen.found.length + seen.commits.length > 0;
        sealSurvey(seen, book, isEventful ? neighboursOf(db, event.session, seen.since) : [], quiet, scene);
        state.set(TREES, tree, seen.scanned);
        if (quiet || seen.unread === 0) continue;
        book.records.push(gap('too-many-changes', seen.unread));
        told.push(
          `Gatelog recorded ${count(MAX_CHANGED, 'changed file')}, and left out ${count(seen.unread, 'other')}.`,
        );
      } else if (!quiet && !last?.failed) {
        state.set(TREES, tree, { at: startOfSession(db, event.session), partial: !last, ...last, failed: true });
        book.records.push(gap('scan-failed'));
        told.push('Gatelog cannot record what commands changed here, because `git status` failed or took too long.');
      }
    }
    if (surveys.every(({ seen }) => seen)) dismiss(state, began);
    return { records: book.records, toPerson: told.join('\n') || undefined };
  };
}
