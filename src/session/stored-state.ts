import type { Json } from '../event/json.ts';
import type { Sqlite } from '../ledger/sqlite.ts';
import { putState } from '../ledger/state-rows.ts';
import type { State } from './state.ts';

/** Longer than a host keeps a session that can be resumed. */
const KEPT_MS = 90 * 24 * 60 * 60 * 1000;

const OF_KIND = 'FROM state WHERE session = ? AND kind = ?';

/** A replaced row gets a new rowid, so rowids give the order of writes. */
export function storedState(db: Sqlite, session: string): State {
  return {
    get(kind, key = '') {
      const row = db.get<{ value: string }>(`SELECT value ${OF_KIND} AND key = ?`, session, kind, key);
      return row && JSON.parse(row.value);
    },
    list(kind) {
      const rows = db.all<{ key: string; value: string }>(`SELECT key, value ${OF_KIND} ORDER BY rowid`, session, kind);
      return rows.map(({ key, value }) => [key, JSON.parse(value)]);
    },
    set(kind, key, value: Json) {
      putState(db, { session, kind, key, value: JSON.stringify(value) });
    },
    delete(kind, key) {
      if (key === undefined) db.run(`DELETE ${OF_KIND}`, session, kind);
      else db.run(`DELETE ${OF_KIND} AND key = ?`, session, kind, key);
    },
    keepNewest(kind, count) {
      const older = `SELECT rowid ${OF_KIND} ORDER BY rowid DESC LIMIT -1 OFFSET ?`;
      db.run(`DELETE FROM state WHERE rowid IN (${older})`, session, kind, count);
    },
  };
}

export function forgetOldSessions(db: Sqlite): void {
  db.run('DELETE FROM state WHERE session IN (SELECT session FROM sessions WHERE updated < ?)', Date.now() - KEPT_MS);
}
