import { randomBytes } from 'node:crypto';
import { GatelogError } from '../../event/error.ts';
import { RECORD_VERSION } from '../../event/record.ts';
import { clip, plain } from '../../event/words.ts';
import { isStanding } from '../../guard/reviews.ts';
import { redactAll } from '../../ledger/entry.ts';
import { HOUR_MS } from '../../ledger/tally.ts';
import type { TeamPolicy } from '../../policy/signed.ts';
import { canonical } from '../../proof/canonical.ts';
import { sha256Base64Url } from '../../proof/primitives.ts';
import { type Device, lockKey } from '../access/keys.ts';
import { membersOf } from '../access/members.ts';
import { queueAlert } from '../alerts/queue.ts';
import { storable } from '../logs/indexable.ts';
import { SERVER, seal } from '../logs/seal.ts';
import { currentPolicy } from '../policy/versions.ts';
import type { HoldQuestion, HoldReply } from '../protocol.ts';
import type { Store, TeamDb, Tx } from '../store/store.ts';
import { objection } from './decide.ts';
import { NOT_ARRIVED } from './follow.ts';

const MAX_WAITING_AN_HOUR = 100;
/** How long an attempt whose answer was lost may ask again. */
const REPEAT_MS = 60_000;

/** The server's own policy says who decides. A device could name anyone. */
async function guardsFor(db: TeamDb, workspace: string, rules: string[]): Promise<string[]> {
  const { file }: TeamPolicy = JSON.parse((await currentPolicy(db, workspace)).statement);
  const crossed = (file.boundary ?? []).filter(({ name }) => rules.includes(name));
  return [...new Set(crossed.flatMap(({ guard }) => (guard === undefined ? [] : storable(guard))))];
}

async function requireRoom(db: TeamDb, log: number): Promise<void> {
  const waiting = db
    .selectFrom('reviews')
    .where('log', '=', log)
    .where('status', '=', 'open')
    .where('response', '=', 'hold');
  const { count } = await waiting
    .where('opened', '>', Date.now() - HOUR_MS)
    .select(db.fn.countAll().as('count'))
    .executeTakeFirstOrThrow();
  if (Number(count) < MAX_WAITING_AN_HOUR) return;
  throw new GatelogError(
    'too-many',
    `${MAX_WAITING_AN_HOUR} holds of the last hour wait already.`,
    'Let a reviewer decide some.',
  );
}

async function open(
  tx: Tx,
  { key, workspace }: Device,
  question: HoldQuestion,
  at: { log: number; request: string; opened: number },
): Promise<HoldReply> {
  await requireRoom(tx.db, at.log);
  const { host, actor, session, tool, rules, shown } = question;
  const [id, guards] = [randomBytes(8).toString('hex'), await guardsFor(tx.db, workspace.id, rules)];
  const time = new Date(at.opened).toISOString();
  const review = {
    ...at,
    id,
    seq: NOT_ARRIVED,
    session: storable(session),
    member: key.member,
    guard: guards.join(', ') || null,
    guards: JSON.stringify(guards),
    asked: canonical({
      v: RECORD_VERSION,
      type: 'tool.requested',
      decision: 'hold',
      time,
      host,
      actor,
      session,
      tool,
      rules,
      review: id,
    }),
    shown: shown && workspace.settings.heldText ? canonical(redactAll(shown) ?? {}) : null,
  };
  await tx.db
    .insertInto('reviews')
    .values({ ...review, response: 'hold', status: 'open' })
    .execute();
  const deciders = (await membersOf(tx.db, workspace.id, ['owner', 'reviewer'])).filter(
    (member) => !objection(review, member, workspace, 'approved'),
  );
  const text = plain(`A call on the device "${key.name}" is held at ${clip(rules.join(', '), 300)}, as review ${id}.`);
  await queueAlert(tx, workspace, deciders, { kind: 'hold', title: 'A held call waits', text, path: '/reviews' });
  tx.announce(workspace.id);
  return { id, status: 'open', isNew: true, note: null, decider: null };
}

/** Finds the review of a held call, or opens one. An approval is spent under the key's lock, so only one attempt gets it. */
export function askHold(store: Store, device: Device, question: HoldQuestion): Promise<HoldReply> {
  const { key, workspace } = device;
  return store.transact(async (tx) => {
    await lockKey(tx, workspace.id, key.id);
    const log = await tx.db
      .selectFrom('logs')
      .select('id')
      .where('device', '=', key.id)
      .where('retired', 'is', null)
      .executeTakeFirst();
    if (!log) throw new GatelogError('conflict', 'The server has no log of this device yet.', 'Run `gatelog sync`.');
    // An approval covers what the reviewer was shown, so one got under other words is of no use to the real call.
    const { attempt: given, ...call } = question;
    const [request, attempt] = [sha256Base64Url(canonical([key.id, call])), sha256Base64Url(given)];
    const earlier = tx.db.selectFrom('reviews').selectAll().where('request', '=', request).orderBy('opened', 'desc');
    const recent = await earlier.limit(2).execute();
    const spent = recent.find((review) => review.attempt === attempt && Date.now() - (review.spent ?? 0) < REPEAT_MS);
    const review = spent ?? recent[0];
    if (!review || !(spent || isStanding(review))) {
      return open(tx, device, question, {
        log: log.id,
        request,
        opened: Math.max(Date.now(), (review?.opened ?? 0) + 1),
      });
    }
    const { id, status, note, decider } = review;
    if (status !== 'approved') return { id, status, note, decider };
    await tx.db
      .updateTable('reviews')
      .set({ status: 'used', attempt, spent: Date.now() })
      .where('id', '=', id)
      .execute();
    await seal(tx, workspace, { type: 'review.used', fields: { review: id, of: log.id, device: key.id } }, SERVER);
    return { id, status: 'used', note, decider };
  });
}

/** One of the device's own holds. Looking spends nothing. */
export function holdOf(db: TeamDb, { key }: Device, id: string): Promise<HoldReply | undefined> {
  const own = db.selectFrom('reviews as v').innerJoin('logs as l', 'l.id', 'v.log').where('l.device', '=', key.id);
  return own.select(['v.id', 'v.status', 'v.note', 'v.decider']).where('v.id', '=', id).executeTakeFirst();
}
