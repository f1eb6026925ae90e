// Takes records, or their details, out of every table that holds something of them.
import { digestOf } from '../ledger/identity.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { LOCAL_LOG } from '../ledger/migrations.ts';

export interface Doomed {
  seq: number;
  session: string | null;
  time: number;
}

const AMONG = 'log = ? AND seq IN (SELECT value FROM json_each(?))';
const BODILESS = 'body = NULL, time = NULL, type = NULL, session = NULL, tool = NULL, decision = NULL';

const markOf = (ledger: Ledger, session: string): string => `pruned:${digestOf(ledger.identity, session)}`;

/** The time of a session's newest pruned record, so that `import` does not bring back what a person erased. */
export const prunedUntil = (ledger: Ledger, session: string): number =>
  Number(ledger.meta(markOf(ledger, session)) ?? -Infinity);

/** A session with later records may be running, and must not lose its taint or its counts. */
function forgetIfOver({ db }: Ledger, session: string, lastErased: number): void {
  const later = 'SELECT 1 FROM records WHERE session = ? AND log = ? AND seq > ? LIMIT 1';
  if (!db.get(later, session, LOCAL_LOG, lastErased)) db.run('DELETE FROM state WHERE session = ?', session);
}

/** Runs inside a transaction. */
export function erase(ledger: Ledger, batch: Doomed[], what: 'details' | 'records'): void {
  const { db } = ledger;
  const among = [LOCAL_LOG, JSON.stringify(batch.map(({ seq }) => seq))];
  db.run(`DELETE FROM details WHERE ${AMONG}`, ...among);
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
    ledger.setMeta(markOf(ledger, session), String(Math.max(time, prunedUntil(ledger, session))));
    ledger.resummarise(session);
  }
}
