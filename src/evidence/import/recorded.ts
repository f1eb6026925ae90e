// Finds the record that a transcript's event already has, from a hook or from an earlier import.
import type { Event } from '../../event/event.ts';
import type { Body } from '../../event/record.ts';
import type { PastEvent } from '../../event/transcript.ts';
import type { Identity } from '../../ledger/identity.ts';
import { LOCAL_LOG } from '../../ledger/migrations.ts';
import type { Sqlite, SqlValue } from '../../ledger/sqlite.ts';
import { commit } from '../../proof/commitment.ts';
import { sha256Base64Url } from '../../proof/primitives.ts';
import { prunedUntil } from '../erase.ts';

const HOUR_MS = 3_600_000;
/** How far a hook's clock may lie from that of its line in the transcript. */
const SLACK_MS = 600_000;
const MAX_CACHED = 64;

/** Stands for the number of a record that was pruned. */
const ERASED = -1;

export const IS_LIVE = `body NOT LIKE '%"imported":true%'`;

type Live = Body & { salt: string | null };

/** What a hook's record and the transcript's event have in common. */
function keyOf({ type, call, agent, prompt }: Pick<Body, 'type' | 'call' | 'agent' | 'prompt'>): string {
  if (type === 'tool.requested' || type === 'task.notified') return `${type} ${call ?? prompt}`;
  if (type.startsWith('tool.')) return `end ${call}`;
  return `${type} ${agent ?? prompt}`;
}

const callIn = (event: Event): string | undefined =>
  'call' in event ? (typeof event.call === 'object' ? event.call.id : event.call) : undefined;

/** It starts with the day, so that one session's keys lie together in their table. */
const importKey = ({ id, time }: PastEvent): string =>
  `${Math.floor(time / (24 * HOUR_MS)).toString(36)}${sha256Base64Url(id).slice(0, 20)}`;

/** The records that hooks made, in one session or one hour. */
class Seen {
  readonly seqs = new Map<string, number>();
  private readonly spoken: Live[] = [];

  constructor(db: Sqlite, where: string, ...values: SqlValue[]) {
    const sql = `SELECT body, salt FROM records r LEFT JOIN details d USING (log, seq) WHERE ${where} AND ${IS_LIVE}`;
    for (const { body, salt } of db.all<{ body: string; salt: string | null }>(sql, ...values)) {
      const record: Live = { ...JSON.parse(body), salt };
      this.seqs.set(keyOf(record), record.seq);
      if (record.commitments?.prompt ?? record.commitments?.reply) this.spoken.push(record);
    }
  }

  /** Where prompts have no ids to go by, finds a record by its commitment. Each answers for one event. */
  takeByText({ event, promptInvented }: PastEvent): number | undefined {
    if (!('text' in event)) return undefined;
    const field = event.type === 'prompt.submitted' ? 'prompt' : 'reply';
    const at = this.spoken.findIndex(
      ({ type, prompt, salt, commitments }) =>
        type === event.type &&
        (promptInvented || prompt === undefined) &&
        (salt === null || commit(salt, field, event.text ?? '') === commitments?.[field]),
    );
    return at < 0 ? undefined : this.spoken.splice(at, 1)[0]?.seq;
  }
}

export class Recorded {
  private readonly sessions = new Map<string, { seen: Seen; erasedUntil: number }>();

  constructor(
    private readonly db: Sqlite,
    private readonly identity: Identity,
    private readonly hours: Map<number, Seen> = new Map(),
  ) {}

  /** For a look ahead, since finding by text uses a record up. */
  apart(): Recorded {
    return new Recorded(this.db, this.identity, this.hours);
  }

  /** The number of the event's record, whoever made it. */
  numberOf(past: PastEvent): number | undefined {
    return this.liveAs(past) ?? this.importedAs(past);
  }

  importedAs(past: PastEvent): number | undefined {
    return this.db.get<{ seq: number }>('SELECT seq FROM imported WHERE key = ?', importKey(past))?.seq;
  }

  noteImported(past: PastEvent, seq: number): void {
    this.db.run('INSERT OR IGNORE INTO imported VALUES (?, ?)', importKey(past), seq);
  }

  /** The number of the record that a hook made. A fork copies events whose records are another session's. */
  private liveAs(past: PastEvent): number | undefined {
    const { event, time } = past;
    const { seen, erasedUntil } = this.ofSession(event.session);
    const call = callIn(event);
    const key = keyOf({ ...event, call });
    // The hooks hear of a call that was cancelled early only by its end.
    const own = seen.seqs.get(key) ?? (event.type === 'tool.requested' ? seen.seqs.get(`end ${call}`) : undefined);
    const seq = own ?? seen.takeByText(past) ?? this.around(time).seqs.get(key);
    // A result's line is written a moment after its hook.
    return seq ?? (time <= erasedUntil + ('result' in event ? 1000 : 0) ? ERASED : undefined);
  }

  /** Whether the event's hook may be yet to come: it is the latest of a turn that the hooks are following. */
  isUnderWay({ event, time, unfinished, promptInvented }: PastEvent): boolean {
    if (!unfinished || Date.now() - time > SLACK_MS) return false;
    const { seqs } = this.ofSession(event.session).seen;
    return promptInvented ? seqs.size > 0 : seqs.has(keyOf({ type: 'prompt.submitted', prompt: event.prompt }));
  }

  private ofSession(session: string): { seen: Seen; erasedUntil: number } {
    return cached(this.sessions, session, () => ({
      seen: new Seen(this.db, 'session = ? AND log = ?', session, LOCAL_LOG),
      erasedUntil: prunedUntil(this.db, this.identity, session),
    }));
  }

  private around(time: number): Seen {
    const start = time - (time % HOUR_MS);
    const span = [start - SLACK_MS, start + HOUR_MS + SLACK_MS];
    return cached(this.hours, start, () => new Seen(this.db, 'time BETWEEN ? AND ?', ...span));
  }
}

function cached<Key, Value>(cache: Map<Key, Value>, key: Key, load: () => Value): Value {
  const value = cache.get(key) ?? load();
  if (!cache.has(key) && cache.size >= MAX_CACHED) cache.clear();
  cache.set(key, value);
  return value;
}
