// The files that a call names are looked at just before and just after it. That needs no repository.
import { realpathSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import type { Call } from '../../event/call.ts';
import { isInside } from '../../outcomes/claims/coverage.ts';
import type { Kept, Settle, Situation } from '../../session/decider.ts';
import { ifPossible } from '../../system/attempt.ts';
import { statIfThere } from '../../system/files.ts';
import { git } from '../../system/git.ts';
import { findRepository } from '../../system/repository.ts';
import { blobId, changedAt, contentId } from '../../system/worktree.ts';
import { ChangeBook, type Sighting } from './book.ts';
import { creditOf, type Ending } from './causes.ts';
import { knownFile, type Scanned, TREES } from './known.ts';
import { neighboursOf, startOfSession } from './neighbours.ts';
import { withRenames } from './renames.ts';
import { writesOf } from './writes.ts';

/** A command that names more, or larger ones, has its changes found by the next scan. */
const COMMAND_LIMITS = { files: 8, bytes: 256 * 1024 };

type Look = Sighting & { path: string; root?: string; scanned?: Scanned };

function filesOf({ analysis, place }: Situation, call: Call): string[] {
  const named = [...new Set(writesOf(analysis).flatMap(({ path, unresolved }) => (unresolved ? [] : path)))];
  if (call.action.kind === 'files') return named;
  if (named.length > COMMAND_LIMITS.files) return [];
  return named.filter((path) => {
    if (path.includes('*') || path.includes('/.git/')) return false;
    const stats = statIfThere(path);
    if (stats && (!stats.isFile() || stats.size > COMMAND_LIMITS.bytes)) return false;
    return isInside(path, ifPossible(() => realpathSync(place.root)) ?? place.root);
  });
}

function lookAt(path: string, { digest, state }: Situation): Look {
  const root = path.includes('/.git/') ? undefined : findRepository(dirname(path))?.root;
  const tree = root && digest(root);
  const scanned = tree ? state.get<Scanned>(TREES, tree) : undefined;
  const id = contentId(path, scanned?.head);
  return {
    key: digest(path),
    path,
    id,
    at: changedAt(path),
    exact: id !== undefined,
    seen: Date.now(),
    tree,
    root,
    scanned,
  };
}

async function committedContent({ root, path, scanned }: Look, since: number): Promise<Sighting['was']> {
  const name = root && `${scanned?.head ?? 'HEAD'}:${relative(root, path)}`;
  const { stdout = '' } = name ? await git(root, ['rev-parse', '--verify', '--quiet', name]) : {};
  return stdout.trim() || ((statIfThere(path)?.birthtimeMs ?? 0) >= since ? null : undefined);
}

/** A file may have changed since it was last seen, and the call must not be credited with that. */
export async function beforeCall(situation: Situation, call: Call, { db }: Kept): Promise<Settle | undefined> {
  const { event, state } = situation;
  const looks: { look: Look; since?: number }[] = [];
  for (const path of filesOf(situation, call)) {
    const look = lookAt(path, situation);
    const known = knownFile(state, look.key);
    const since = known?.seen ?? look.scanned?.at ?? startOfSession(db, event.session);
    if (known) looks.push({ look, since });
    else if (look.id === undefined || look.at < since) looks.push({ look });
    // Only git knows what it held. A command starts no git, and leaves such a file to the next scan.
    else if (call.action.kind === 'files') {
      const was = await committedContent(look, since);
      looks.push({ look: { ...look, was }, since: was === undefined ? undefined : since });
    }
  }
  if (looks.length === 0) return undefined;
  return (turn) => {
    const book = new ChangeBook(situation, turn.state);
    for (const { look, since } of looks) {
      if (since !== undefined && book.differs(look)) book.discover(look, neighboursOf(db, event.session, since));
      book.accept(look, { request: turn.seq });
    }
    return { records: book.records };
  };
}

/** Where the file was not seen before or cannot be seen now, the host's own account of the edit stands in. */
function asReported(look: Look, { result: { edit } }: Ending): Look {
  const idOf = (text?: string | null): string | undefined =>
    typeof text === 'string' ? blobId(Buffer.from(text), look.scanned?.head) : undefined;
  const was = edit?.before === null ? null : idOf(edit?.before);
  return look.id === undefined && edit?.after !== undefined
    ? { ...look, was, id: idOf(edit.after), at: look.seen, tree: undefined }
    : { ...look, was };
}

export function afterCall(situation: Situation, event: Ending): Settle | undefined {
  const byTool = event.call.action.kind === 'files';
  if (byTool && event.result.outcome !== 'completed') return undefined;
  const looks = filesOf(situation, event.call).map((path) => asReported(lookAt(path, situation), event));
  return (turn) => {
    const book = new ChangeBook(situation, turn.state);
    const isWatched = ({ key }: Look): boolean => {
      const request = knownFile(turn.state, key)?.request;
      return byTool || (request !== undefined && request === turn.request);
    };
    const changed = looks.filter((look) => isWatched(look) && book.differs(look));
    for (const look of withRenames(changed, turn.state, situation.digest)) {
      book.seal(look, { ...creditOf(event, turn), link: byTool ? 'tool' : 'effect' });
    }
    return { records: book.records };
  };
}
