import { sql } from 'kysely';
import { GatelogError } from '../event/error.ts';
import { asObject, asText } from '../event/json.ts';
import { ifPossible } from '../system/attempt.ts';
import type { SessionSummary } from './session-summary.ts';
import type { Queries } from './tables.ts';

/** A session's first few records hold its folder, unless their details were erased. */
const OPENING_RECORDS = 4;
const BATCH = 50;

export type ShownSession = SessionSummary & { log: number; folder?: string; branch?: string };

export interface SessionFilter {
  logs: readonly number[];
  session?: string;
  /** Bounds on its last activity, in milliseconds since the epoch. */
  since?: number;
  until?: number;
  startedBefore?: number;
}

const detail = (facts: string | null | undefined, name: string): string | undefined =>
  asText(asObject(ifPossible(() => JSON.parse(facts ?? '{}')))[name]);

async function laterFolder(db: Queries, { log, session }: ShownSession): Promise<string | undefined> {
  const opening = await db
    .selectFrom('records as r')
    .leftJoin('details as d', (join) => join.onRef('d.log', '=', 'r.log').onRef('d.seq', '=', 'r.seq'))
    .select('d.facts')
    .where('r.session', '=', session)
    .where('r.log', '=', log)
    .orderBy('r.seq')
    .limit(OPENING_RECORDS)
    .execute();
  return opening.map(({ facts }) => detail(facts, 'cwd')).find(Boolean);
}

/** Gives each its folder and branch, most of them from one query. */
async function addPlaces(db: Queries, sessions: ShownSession[]): Promise<void> {
  const wanted = sessions.map(
    ({ log, first, lastTurn = first }) => sql`(log = ${log} and seq in (${first}, ${lastTurn}))`,
  );
  const query = db.selectFrom('details').select(['log', 'seq', 'facts']);
  const rows = await query.where(sql<boolean>`(${sql.join(wanted, sql` or `)})`).execute();
  const facts = new Map(rows.map((row) => [`${row.log} ${row.seq}`, row.facts]));
  for (const each of sessions) {
    const opening = facts.get(`${each.log} ${each.first}`);
    each.folder = detail(opening, 'cwd') ?? (await laterFolder(db, each));
    each.branch = detail(facts.get(`${each.log} ${each.lastTurn}`), 'branch');
  }
}

/** The most recently active first. */
export async function findSessions(db: Queries, filter: SessionFilter, limit?: number): Promise<ShownSession[]> {
  let query = db.selectFrom('sessions').select(['log', 'summary']).where('log', 'in', filter.logs);
  if (filter.session !== undefined) query = query.where('session', '=', filter.session);
  if (filter.since !== undefined) query = query.where('updated', '>=', filter.since);
  if (filter.until !== undefined) query = query.where('updated', '<', filter.until);
  if (limit !== undefined && filter.startedBefore === undefined) query = query.limit(limit);
  const sessions: ShownSession[] = [];
  for (const { log, summary } of await query.orderBy('updated', 'desc').execute()) {
    const shown: SessionSummary = JSON.parse(summary);
    if (sessions.length === limit) break;
    if (Date.parse(shown.started) < (filter.startedBefore ?? Infinity)) sessions.push({ ...shown, log });
  }
  for (let at = 0; at < sessions.length; at += BATCH) await addPlaces(db, sessions.slice(at, at + BATCH));
  return sessions;
}

/** The one session whose id is, or starts with, the given text. Undefined if there is none. */
export async function resolveSession(db: Queries, logs: readonly number[], given: string): Promise<string | undefined> {
  const rows = await db
    .selectFrom('sessions')
    .select('session')
    .distinct()
    .where('log', 'in', logs)
    .where('session', '>=', given)
    .orderBy('session')
    .limit(2)
    .execute();
  const [first, second] = rows.map(({ session }) => session).filter((session) => session.startsWith(given));
  if (first === given || second === undefined) return first;
  throw new GatelogError('bad-input', `More than one session starts with "${given}".`, 'Give more of its id.');
}
