import { join } from 'node:path';
import { asList, type JsonObject } from '../../event/json.ts';
import { LOCAL_LOG } from '../../ledger/migrations.ts';
import type { Sqlite } from '../../ledger/sqlite.ts';
import type { Situation } from '../../session/decider.ts';
import { git } from '../../system/git.ts';
import { paced } from './paced.ts';

const MAX_RECORDS = 20_000;

function inDetails(db: Sqlite, session: string): string[] {
  const sql = `SELECT facts FROM records JOIN details USING (log, seq)
    WHERE session = ? AND log = ? AND +type IN ('file.changed', 'tool.requested') ORDER BY seq DESC LIMIT ?`;
  return db.all<{ facts: string | null }>(sql, session, LOCAL_LOG, MAX_RECORDS).flatMap(({ facts }) => {
    const { path, writes, deletes }: JsonObject = JSON.parse(facts ?? '{}');
    return [path, ...asList(writes), ...asList(deletes)].filter((each) => typeof each === 'string');
  });
}

/**
 * State has only the keyed hash of a path, and `git status` no longer lists a file that was restored, removed or
 * ignored. This finds such paths in the session's details, else among the tree's files. One that is in neither is gone.
 * Undefined if git could not say.
 */
export async function lostPaths(
  keys: Set<string>,
  root: string,
  { event, digest }: Situation,
  db: Sqlite,
): Promise<Map<string, string> | undefined> {
  const found = new Map<string, string>();
  const search = (paths: Iterable<string>): Promise<void> =>
    paced(paths, (path) => {
      const key = found.size < keys.size ? digest(path) : '';
      if (keys.has(key)) found.set(key, path);
    });
  if (keys.size > 0) await search(new Set(inDetails(db, event.session)));
  for (const which of ['--cached', '--others']) {
    if (found.size === keys.size) break;
    const { status, stdout } = await git(root, ['ls-files', '-z', which]);
    if (status !== 0) return undefined;
    await search(stdout.split('\0').map((name) => join(root, name)));
  }
  return found;
}
