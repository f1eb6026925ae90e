import { sql } from 'kysely';
import { asList, asNumber, asText } from '../event/json.ts';
import { PATH_OF_DETAILS } from '../ledger/migrations.ts';
import { findRecords, type ShownRecord, shownRecord } from '../ledger/query-records.ts';
import type { Queries } from '../ledger/tables.ts';
import { redact } from '../scan/secrets/redact.ts';
import { isTakenBy } from './graph/projection.ts';

/** A background task or a subagent can outlast its prompt by a few more. */
const RECENT_PROMPTS = 20;
const LATER_COMMITS = 200;

/** A `file.changed` record, with its prompt's number and record, and the commit that took it, even a later one. */
export type FileChange = ShownRecord & { turn?: number; promptRecord?: number };

async function promptOf(db: Queries, log: number, change: ShownRecord): Promise<ShownRecord | undefined> {
  const { session, author, prompt, request, seq } = change;
  if (author === 'unknown') return undefined;
  const filter = { log, session, type: 'prompt.submitted', before: asNumber(request) ?? seq };
  const earlier = await findRecords(db, filter, { limit: RECENT_PROMPTS, order: 'desc' });
  return earlier.find((each) => each.prompt === prompt) ?? earlier[0];
}

async function commitOf(db: Queries, log: number, change: ShownRecord): Promise<string | undefined> {
  const filter = { log, session: change.session, type: 'commit.made', after: change.seq };
  const later = await findRecords(db, filter, { limit: LATER_COMMITS, order: 'asc' });
  return asText(
    later.find((commit) => asList(commit.files).includes(change.file ?? 0) && isTakenBy(commit, change))?.commit,
  );
}

/** The latest changes to a file, newest first. It needs the index of a laptop's ledger. */
export async function historyOf(db: Queries, log: number, path: string, limit: number): Promise<FileChange[]> {
  const rows = await db
    .selectFrom('details as d')
    .crossJoin('records as r')
    .select(['r.body', 'd.facts'])
    .where(sql.raw(PATH_OF_DETAILS), '=', redact(path))
    .where('d.log', '=', log)
    .whereRef('r.log', '=', 'd.log')
    .whereRef('r.seq', '=', 'd.seq')
    .where('r.type', '=', 'file.changed')
    .orderBy('d.seq', 'desc')
    .limit(limit)
    .execute();
  const changes: FileChange[] = [];
  for (const change of rows.map(shownRecord)) {
    const prompt = await promptOf(db, log, change);
    const commit = change.commit ?? (await commitOf(db, log, change));
    changes.push({ ...change, turn: asNumber(prompt?.turn), promptRecord: prompt?.seq, commit });
  }
  return changes;
}
