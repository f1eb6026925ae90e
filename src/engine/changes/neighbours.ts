// Sessions share working trees, and each would otherwise take the others' changes for news.
import { LOCAL_LOG } from '../../ledger/migrations.ts';
import type { Sqlite } from '../../ledger/sqlite.ts';
import type { StateReader } from '../../session/state.ts';
import { storedState } from '../../session/stored-state.ts';
import { type Suspect, suspectsIn } from './causes.ts';

export interface Neighbour {
  state: StateReader;
  suspects: Suspect[];
}

const MAX_NEIGHBOURS = 32;

/** The other sessions that were active after a time. */
export function neighboursOf(db: Sqlite, session: string, since: number): Neighbour[] {
  const sql = 'SELECT session FROM sessions WHERE updated >= ? AND session <> ? ORDER BY updated DESC LIMIT ?';
  return db.all<{ session: string }>(sql, since, session, MAX_NEIGHBOURS).map((row) => {
    const state = storedState(db, row.session);
    return { state, suspects: suspectsIn(state) };
  });
}

export function startOfSession(db: Sqlite, session: string): number {
  const sql = 'SELECT time FROM records WHERE session = ? AND log = ? ORDER BY seq LIMIT 1';
  return db.get<{ time: number }>(sql, session, LOCAL_LOG)?.time ?? Date.now();
}
