import { sql } from 'kysely';
import type { JsonObject } from '../event/json.ts';
import type { Body } from '../event/record.ts';
import type { Queries } from './tables.ts';

const PAGE_ROWS = 1000;

/** A record as people and programs read it. `details` is absent if none were kept, or they were erased. */
export type ShownRecord = Body & { details?: JsonObject };

export interface RecordFilter {
  log: number;
  session?: string;
  /** A type, or a family such as `tool`. */
  type?: string;
  tool?: string;
  decisions?: readonly string[];
  /** The name of a field that the body has. */
  having?: string;
  /** Times, in milliseconds since the epoch. */
  since?: number;
  until?: number;
  /** Sequence numbers, both excluded. */
  after?: number;
  before?: number;
}

export function shownRecord(row: { body: string | null; facts: string | null }): ShownRecord {
  const body: Body = JSON.parse(row.body ?? '{}');
  return row.facts === null ? body : { ...body, details: JSON.parse(row.facts) };
}

/** One page of matching records, from the oldest or from the newest end. */
export async function findRecords(
  db: Queries,
  filter: RecordFilter,
  page: { limit: number; order: 'asc' | 'desc' },
): Promise<ShownRecord[]> {
  const { log, session, type, tool, decisions, since, until, after, before } = filter;
  let query = db
    .selectFrom('records as r')
    .leftJoin('details as d', (join) => join.onRef('d.log', '=', 'r.log').onRef('d.seq', '=', 'r.seq'))
    .select(['r.body', 'd.facts'])
    .where('r.log', '=', log)
    .where('r.body', 'is not', null);
  if (session !== undefined) query = query.where('r.session', '=', session);
  // Within a session, an expression keeps SQLite from walking every session's records of the type.
  if (type?.includes('.')) query = query.where(session === undefined ? 'r.type' : sql<string>`r.type || ''`, '=', type);
  else if (type) query = query.where(sql<string>`substr(r.type || '.', 1, ${type.length + 1})`, '=', `${type}.`);
  if (tool !== undefined) query = query.where('r.tool', '=', tool);
  if (decisions) query = query.where('r.decision', 'in', decisions);
  // Said outright, since the index of decisions leaves out the calls that passed.
  if (decisions && !decisions.includes('pass')) query = query.where('r.decision', '<>', sql.lit('pass'));
  if (filter.having) query = query.where('r.body', 'like', `%"${filter.having}":%`);
  if (since !== undefined) query = query.where('r.time', '>=', since);
  if (until !== undefined) query = query.where('r.time', '<', until);
  if (after !== undefined) query = query.where('r.seq', '>', after);
  if (before !== undefined) query = query.where('r.seq', '<', before);
  return (await query.orderBy('r.seq', page.order).limit(page.limit).execute()).map(shownRecord);
}

/** Every matching record, oldest first, a page at a time. */
export async function* recordPages(db: Queries, filter: RecordFilter): AsyncGenerator<ShownRecord[]> {
  for (let { after } = filter; ; ) {
    const page = await findRecords(db, { ...filter, after }, { limit: PAGE_ROWS, order: 'asc' });
    if (page.length > 0) yield page;
    if (page.length < PAGE_ROWS) return;
    after = page.at(-1)?.seq;
  }
}

export async function findRecord(db: Queries, log: number, seq: number): Promise<ShownRecord | undefined> {
  return (await findRecords(db, { log, after: seq - 1, before: seq + 1 }, { limit: 1, order: 'asc' }))[0];
}
