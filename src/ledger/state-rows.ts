import type { Sqlite } from './sqlite.ts';

/** One thing that a session remembers, as stored. */
export interface StateRow {
  session: string;
  kind: string;
  key: string;
  value: string;
}

export function putState(db: Sqlite, { session, kind, key, value }: StateRow): void {
  db.run('INSERT OR REPLACE INTO state VALUES (?, ?, ?, ?)', session, kind, key, value);
}

/** Oldest write first. */
export const stateRows = (db: Sqlite, session: string): StateRow[] =>
  db.all('SELECT session, kind, key, value FROM state WHERE session = ? ORDER BY rowid', session);
