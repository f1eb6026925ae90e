import { randomBytes } from 'node:crypto';
import { GatelogError } from '../event/error.ts';
import type { Draft } from '../event/record.ts';
import { clip } from '../event/words.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { LOCAL_LOG } from '../ledger/migrations.ts';
import type { ReviewRow } from '../ledger/tables.ts';
import { redact } from '../scan/secrets/redact.ts';

/** How long a person's answer stands for the identical request. */
const ANSWER_STANDS_MS = 60 * 60 * 1000;
const MAX_NOTE = 2000;

export type Request = Pick<ReviewRow, 'request' | 'response' | 'session' | 'seq' | 'guard'>;

export interface Meeting {
  review: Pick<ReviewRow, 'id' | 'status' | 'note'> & {
    /** Where a team's reviewers find it. */ url?: string;
  };
  /** To be sealed with the call. */
  record?: Draft;
}

function open({ db }: Pick<Ledger, 'db'>, { request, response, session, seq, guard }: Request): Meeting {
  const id = randomBytes(5).toString('hex');
  const row = [id, LOCAL_LOG, seq, session, request, response, guard, Date.now()];
  db.run("INSERT INTO reviews VALUES (?, ?, ?, ?, ?, ?, ?, 'open', ?, NULL, NULL, NULL)", ...row);
  const fields = { review: id, response, guard: guard ?? undefined, request: seq };
  return { review: { id, status: 'open', note: null }, record: { type: 'review.opened', fields } };
}

/** Whether a review still speaks for its request: it waits, or its answer to a hold is fresh and unspent. */
export function isStanding({ status, response, decided }: ReviewRow): boolean {
  if (status === 'open') return true;
  return status !== 'used' && response === 'hold' && Math.abs(Date.now() - (decided ?? 0)) <= ANSWER_STANDS_MS;
}

/**
 * Finds the review of a held or flagged request, or opens one. An approval is spent here, under the write lock,
 * so of two identical requests only one gets it.
 */
export function meetReview(ledger: Pick<Ledger, 'db'>, request: Request): Meeting {
  const sql = 'SELECT * FROM reviews WHERE request = ? ORDER BY rowid DESC LIMIT 1';
  const review = ledger.db.get<ReviewRow>(sql, request.request);
  if (!review || !isStanding(review)) return open(ledger, request);
  if (review.status !== 'approved') return { review };
  ledger.db.run("UPDATE reviews SET status = 'used' WHERE id = ?", review.id);
  return { review: { ...review, status: 'used' }, record: { type: 'review.used', fields: { review: review.id } } };
}

export interface Answer {
  status: 'approved' | 'rejected';
  /** Who decided, and how they proved it. */
  actor: string;
  via: string;
  note?: string;
}

export const keptNote = (note?: string): string | null => (note ? clip(redact(note), MAX_NOTE) : null);

/** The caller has made sure that a person gives this answer. */
export function decideReview(ledger: Ledger, id: string, { status, actor, via, note }: Answer): void {
  ledger.db.transact(() => {
    const review = ledger.db.get<ReviewRow>('SELECT * FROM reviews WHERE id = ?', id);
    const hint = 'See what waits with `gatelog reviews`.';
    if (!review) throw new GatelogError('not-found', `There is no review ${id}.`, hint);
    if (review.status !== 'open') throw new GatelogError('conflict', `Review ${id} is already ${review.status}.`, hint);
    const update = 'UPDATE reviews SET status = ?, decided = ?, decider = ?, note = ? WHERE id = ?';
    ledger.db.run(update, status, Date.now(), actor, keptNote(note), id);
    const fields = { review: id, request: review.seq, via };
    ledger.note({ type: `review.${status}`, fields, content: { note } }, { session: review.session, actor });
  });
}
