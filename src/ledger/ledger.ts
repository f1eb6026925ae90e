import type { Body, Draft } from '../event/record.ts';
import { canonical } from '../proof/canonical.ts';
import { leafHash } from '../proof/merkle.ts';
import { columnsOf } from './columns.ts';
import { type Entry, entryOf, OWN_HOST, type Stamp } from './entry.ts';
import type { Identity } from './identity.ts';
import { LOCAL_LOG } from './migrations.ts';
import { followOutcomes } from './outcome-rows.ts';
import { type SessionSummary, summarise } from './session-summary.ts';
import type { Sqlite } from './sqlite.ts';
import { type TallyRow, talliesOf } from './tally.ts';
import { storeFilledSubtrees } from './tree.ts';

export function sizeOf(db: Sqlite): number {
  const sql = 'SELECT seq FROM records WHERE log = ? ORDER BY seq DESC LIMIT 1';
  return (db.get<{ seq: number }>(sql, LOCAL_LOG)?.seq ?? -1) + 1;
}

export const metaOf = (db: Sqlite, key: string): string | undefined =>
  db.get<{ value: string }>('SELECT value FROM meta WHERE key = ?', key)?.value;

const isInSession = (body: Body): body is Body & { session: string } => body.session !== undefined;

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
  append(entry: Entry): Body {
    return this.appendAll([entry])[0] as Body;
  }

  /** Seals entries in order. Summaries and tallies are written once for all of them. */
  appendAll(entries: readonly Entry[]): Body[] {
    return this.db.transact(() => {
      const first = this.size();
      const bodies = entries.map((entry, at) => this.insert(entry, first + at));
      this.updateSessions(bodies);
      this.tally(bodies);
      return bodies;
    });
  }

  private insert({ fields, salt, facts }: Entry, seq: number): Body {
    const text = canonical({ ...fields, seq });
    // Read back, so that the columns hold the same well-formed strings as the text that was hashed.
    const body: Body = JSON.parse(text);
    const { time, type, session, tool, decision } = columnsOf(body);
    const row = [LOCAL_LOG, seq, leafHash(text), text, time, type, session, tool, decision];
    this.db.run('INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)', ...row);
    if (body.commitments)
      this.db.run('INSERT OR REPLACE INTO details VALUES (?, ?, ?, ?)', LOCAL_LOG, seq, salt, facts ?? null);
    storeFilledSubtrees(this.db, seq + 1);
    followOutcomes(this.db, body);
    return body;
  }

  /** Seals something that Gatelog or a person did, outside any hook event. */
  note(draft: Draft, stamp: Partial<Stamp> = {}, details?: 'none' | 'summary'): Body {
    const { host = OWN_HOST, actor = this.identity.actor } = stamp;
    return this.append(entryOf(draft, { ...stamp, host, actor }, details));
  }

  private updateSessions(bodies: readonly Body[]): void {
    const summaries = new Map<string, SessionSummary>();
    const stored = (session: string): SessionSummary | undefined => {
      const row = this.db.get<{ summary: string }>(
        'SELECT summary FROM sessions WHERE log = ? AND session = ?',
        LOCAL_LOG,
        session,
      );
      return row && JSON.parse(row.summary);
    };
    for (const body of bodies.filter(isInSession)) {
      summaries.set(body.session, summarise(summaries.get(body.session) ?? stored(body.session), body));
    }
    for (const [session, summary] of summaries) {
      const row = [LOCAL_LOG, session, Date.parse(summary.updated), JSON.stringify(summary)];
      this.db.run('INSERT OR REPLACE INTO sessions VALUES (?, ?, ?, ?)', ...row);
    }
  }

  private tally(bodies: readonly Body[]): void {
    const upsert = `INSERT INTO tallies VALUES (?, ?, ?, ?, ?, ?, ?)
      ON CONFLICT DO UPDATE SET count = count + excluded.count, last = max(last, excluded.last)`;
    const sums = new Map<string, TallyRow>();
    for (const row of bodies.flatMap((body) => talliesOf(LOCAL_LOG, body))) {
      const key = `${row.hour} ${row.host} ${row.kind} ${row.name}`;
      const { count = 0, last = row.last } = sums.get(key) ?? {};
      sums.set(key, { ...row, count: count + row.count, last: Math.max(last, row.last) });
    }
    for (const { hour, log, host, kind, name, count, last } of sums.values()) {
      this.db.run(upsert, hour, log, host, kind, name, count, last);
    }
  }

  /** Builds a session's summary again from the records that are left of it. */
  resummarise(session: string): void {
    const key = [LOCAL_LOG, session];
    this.db.run('DELETE FROM sessions WHERE log = ? AND session = ?', ...key);
    const left = this.db.all<{ body: string }>(
      'SELECT body FROM records WHERE log = ? AND session = ? ORDER BY seq',
      ...key,
    );
    this.updateSessions(left.map(({ body }) => JSON.parse(body)));
  }

  meta(key: string): string | undefined {
    return metaOf(this.db, key);
  }

  /** Without a value, removes the key. */
  setMeta(key: string, value?: string): void {
    if (value === undefined) this.db.run('DELETE FROM meta WHERE key = ?', key);
    else this.db.run('INSERT OR REPLACE INTO meta VALUES (?, ?)', key, value);
  }
}
