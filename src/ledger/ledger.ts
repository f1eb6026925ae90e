import type { Body, Draft } from '../event/record.ts';
import { canonical } from '../proof/canonical.ts';
import { leafHash } from '../proof/merkle.ts';
import { columnsOf } from './columns.ts';
import { type Entry, entryOf, OWN_HOST, type Stamp } from './entry.ts';
import type { Identity } from './identity.ts';
import { LOCAL_LOG } from './migrations.ts';
import { followOutcomes } from './outcome-rows.ts';
import { summarise } from './session-summary.ts';
import type { Sqlite } from './sqlite.ts';
import { talliesOf } from './tally.ts';
import { storeFilledSubtrees } from './tree.ts';

export function sizeOf(db: Sqlite): number {
  const sql = 'SELECT seq FROM records WHERE log = ? ORDER BY seq DESC LIMIT 1';
  return (db.get<{ seq: number }>(sql, LOCAL_LOG)?.seq ?? -1) + 1;
}

/** The local log, open for appending. */
export class Ledger {
  constructor(
    readonly db: Sqlite,
    readonly identity: Identity,
  ) {}

  /** Also the sequence number of the next record. */
  size(): number {
    return sizeOf(this.db);
  }

  /** Seals an entry as the next record, and gives its body. */
  append({ fields, salt, facts }: Entry): Body {
    return this.db.transact(() => {
      const text = canonical({ ...fields, seq: this.size() });
      // Read back, so that the columns hold the same well-formed strings as the text that was hashed.
      const body: Body = JSON.parse(text);
      const { time, type, session, tool, decision } = columnsOf(body);
      const row = [LOCAL_LOG, body.seq, leafHash(text), text, time, type, session, tool, decision];
      this.db.run('INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)', ...row);
      if (body.commitments) {
        this.db.run('INSERT OR REPLACE INTO details VALUES (?, ?, ?, ?)', LOCAL_LOG, body.seq, salt, facts ?? null);
      }
      storeFilledSubtrees(this.db, body.seq + 1);
      if (session !== null) this.updateSession({ ...body, session }, time);
      followOutcomes(this.db, body);
      this.tally(body);
      return body;
    });
  }

  /** Seals something that Gatelog or a person did, outside any hook event. */
  note(draft: Draft, stamp: Partial<Stamp> = {}, details?: 'none' | 'summary'): Body {
    const { host = OWN_HOST, actor = this.identity.actor } = stamp;
    return this.append(entryOf(draft, { ...stamp, host, actor }, details));
  }

  private updateSession(body: Body & { session: string }, time: number): void {
    const key = [LOCAL_LOG, body.session];
    const row = this.db.get<{ summary: string }>('SELECT summary FROM sessions WHERE log = ? AND session = ?', ...key);
    const summary = JSON.stringify(summarise(row && JSON.parse(row.summary), body));
    this.db.run('INSERT OR REPLACE INTO sessions VALUES (?, ?, ?, ?)', ...key, time, summary);
  }

  private tally(body: Body): void {
    const upsert = `INSERT INTO tallies VALUES (?, ?, ?, ?, ?, 1, ?)
      ON CONFLICT DO UPDATE SET count = count + 1, last = max(last, excluded.last)`;
    for (const { hour, log, host, kind, name, last } of talliesOf(LOCAL_LOG, body)) {
      this.db.run(upsert, hour, log, host, kind, name, last);
    }
  }

  /** Builds a session's summary again from the records that are left of it. */
  resummarise(session: string): void {
    const key = [LOCAL_LOG, session];
    this.db.run('DELETE FROM sessions WHERE log = ? AND session = ?', ...key);
    const left = 'SELECT body, time FROM records WHERE log = ? AND session = ? ORDER BY seq';
    for (const { body, time } of this.db.all<{ body: string; time: number }>(left, ...key)) {
      this.updateSession(JSON.parse(body), time);
    }
  }

  meta(key: string): string | undefined {
    return this.db.get<{ value: string }>('SELECT value FROM meta WHERE key = ?', key)?.value;
  }

  /** Without a value, removes the key. */
  setMeta(key: string, value?: string): void {
    if (value === undefined) this.db.run('DELETE FROM meta WHERE key = ?', key);
    else this.db.run('INSERT OR REPLACE INTO meta VALUES (?, ?)', key, value);
  }
}
