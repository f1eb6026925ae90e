import { GatelogError } from '../event/error.ts';
import { asText } from '../event/json.ts';
import { findRecord, findRecords } from './query-records.ts';
import type { SessionSummary } from './session-summary.ts';
import type { Queries } from './tables.ts';

/** A session's first few records hold its folder, unless their details were erased. */
const OPENING_RECORDS = 4;

export type ShownSession = SessionSummary & { log: number; folder?: string; branch?: string };

export interface SessionFilter {
  logs: readonly number[];
  session?: string;
  /** Bounds on its last activity, in milliseconds since the epoch. */
  since?: number;
  until?: number;
  startedBefore?: number;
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
    if (Date.parse(shown.started) >= (filter.startedBefore ?? Infinity)) continue;
    const opening = await findRecords(db, { log, session: shown.session }, { limit: OPENING_RECORDS, order: 'asc' });
    const folder = opening.map(({ details }) => asText(details?.cwd)).find(Boolean);
    const turn = shown.lastTurn === undefined ? undefined : await findRecord(db, log, shown.lastTurn);
    sessions.push({ ...shown, log, folder, branch: asText(turn?.details?.branch) });
  }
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
