// Takes records, or their details, out of every table that holds something of them.
import { digestOf, type Identity } from '../ledger/identity.ts';
import { type Ledger, metaOf } from '../ledger/ledger.ts';
import { LOCAL_LOG } from '../ledger/migrations.ts';
import { CLOSED } from '../ledger/outcome-rows.ts';
import type { Sqlite, SqlValue } from '../ledger/sqlite.ts';

export interface Doomed {
  seq: number;
  session: string | null;
  time: number;
}

const AMONG = 'log = ? AND seq IN (SELECT value FROM json_each(?))';
const BODILESS = 'body = NULL, time = NULL, type = NULL, session = NULL, tool = NULL, decision = NULL';

const markOf = (identity: Identity, session: string): string => `pruned:${digestOf(identity, session)}`;

/** The time of a session's newest pruned record, so that `import` does not bring back what a person erased. */
export const prunedUntil = (db: Sqlite, identity: Identity, session: string): number =>
  Number(metaOf(db, markOf(identity, session)) ?? -Infinity);

/** Operations and plans that are still in force keep their terms. */
function forgetOutcomes(db: Sqlite, among: SqlValue[], what: 'details' | 'records'): void {
  for (const table of ['operations', 'plans']) {
    const over = `FROM ${table} WHERE ${AMONG} AND status IN (SELECT value FROM json_each(?))`;
    const values = [...among, JSON.stringify([...CLOSED, 'ended'])];
    if (what === 'details') db.run(`UPDATE terms SET terms = NULL WHERE id IN (SELECT id ${over})`, ...values);
    else
      for (const sql of [`DELETE FROM terms WHERE id IN (SELECT id ${over})`, `DELETE ${over}`]) db.run(sql, ...values);
  }
}

/** A session with later details may be running, and must not lose its taint or its counts. */
function forgetIfOver({ db }: Ledger, session: string, lastErased: number): void {
  const later = 'SELECT 1 FROM records JOIN details USING (log, seq) WHERE session = ? AND log = ? AND seq > ? LIMIT 1';
  if (!db.get(later, session, LOCAL_LOG, lastErased)) db.run('DELETE FROM state WHERE session = ?', session);
}

/** Runs inside a transaction. */
export function erase(ledger: Ledger, batch: Doomed[], what: 'details' | 'records'): void {
  const { db, identity } = ledger;
  const among = [LOCAL_LOG, JSON.stringify(batch.map(({ seq }) => seq))];
  db.run(`DELETE FROM details WHERE ${AMONG}`, ...among);
  forgetOutcomes(db, among, what);
  if (what === 'records') {
    db.run(`DELETE FROM reviews WHERE ${AMONG}`, ...among);
    db.run(`UPDATE records SET ${BODILESS} WHERE ${AMONG}`, ...among);
  } else db.run(`UPDATE reviews SET note = NULL WHERE ${AMONG}`, ...among);

  const newest = new Map<string, Doomed>();
  for (const { session, seq, time } of batch) {
    if (session !== null)
      newest.set(session, { session, seq, time: Math.max(time, newest.get(session)?.time ?? time) });
  }
  for (const [session, { seq, time }] of newest) {
    forgetIfOver(ledger, session, seq);
    if (what === 'details') continue;
    ledger.setMeta(markOf(identity, session), String(Math.max(time, prunedUntil(db, identity, session))));
    ledger.resummarise(session);
  }
}
