// Keeps each sighting's status true to the records, in whichever order the two arrive.

import { type Selectable, sql } from 'kysely';
import { membersOf } from '../access/members.ts';
import { DAY_MS } from '../alerts/problems.ts';
import { queueAlert } from '../alerts/queue.ts';
import { SERVER, seal } from '../logs/seal.ts';
import type { Store, TeamDb, Tx } from '../store/store.ts';
import type { SightingTable } from '../store/witness-schema.ts';
import { lockWorkspace, type Workspace } from '../workspace.ts';
import { explain, LONGEST_MS, REACH_MS, type RecordedCall, SKEW_MS } from './explain.ts';

/** A device has so long to send its records before an act counts as a finding. */
export const GRACE_MS = 2 * 60_000;
const AT_ONCE = 100;

type SightingRow = Selectable<SightingTable>;

export const FINDINGS = ['unrecorded', 'refused'] as const;
export const isFinding = (status: string): boolean => FINDINGS.some((each) => each === status);

/** The calls that could bear on a sighting between two times. */
async function callsBetween(db: TeamDb, workspace: string, from: number, to: number): Promise<RecordedCall[]> {
  const isUnended = sql`(e.state is null or e.state in ('denied', 'background') or a.state = 'wall')`;
  const rows = await db
    .selectFrom('acts as a')
    .innerJoin('logs as l', 'l.id', 'a.log')
    .innerJoin('keys as k', 'k.id', 'l.device')
    .leftJoin('acts as e', (join) =>
      join.onRef('e.log', '=', 'a.log').onRef('e.request', '=', 'a.seq').onRef('e.seq', '<>', 'a.seq'),
    )
    .select(['a.log', 'a.seq', 'k.member', 'a.acts', 'a.state as decision', 'a.time as start'])
    .select(['e.time', 'e.state as outcome', 'e.commits'])
    .where('l.workspace', '=', workspace)
    .whereRef('a.request', '=', 'a.seq')
    .where('a.time', '>=', from - LONGEST_MS)
    .where('a.time', '<=', to + SKEW_MS)
    // Most calls ran and ended long before.
    .where(sql<boolean>`(e.time >= ${from - SKEW_MS} or (a.time >= ${from - REACH_MS} and ${isUnended}))`)
    .execute();
  return rows.map(({ acts, time, outcome, commits, ...call }) => ({
    ...call,
    acts: JSON.parse(acts),
    end: time === null ? undefined : { time, outcome: outcome ?? '', pushed: JSON.parse(commits ?? '[]') },
  }));
}

/** Records that have just arrived may explain earlier sightings, or take an explanation away. */
async function reopen({ db }: Tx, workspace: string, now: number): Promise<void> {
  const logs = db.selectFrom('logs').select('id').where('workspace', '=', workspace);
  const requested = sql<number | null>`(select r.time from acts r where r.log = acts.log and r.seq = acts.request)`;
  const fresh = await db
    .updateTable('acts')
    .set({ fresh: 0 })
    .where('fresh', '=', sql.lit(1))
    .where('log', 'in', logs)
    .returning(['time', requested.as('start')])
    .execute();
  const spans: [from: number, to: number][] = [];
  const reaches = fresh
    .filter(({ start }) => start !== null)
    .map(({ time, start }): [number, number] => [
      Number(start) - SKEW_MS,
      Math.max(time + SKEW_MS, Number(start) + REACH_MS),
    ]);
  for (const [from, to] of reaches.sort((a, b) => a[0] - b[0])) {
    const last = spans.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], to);
    else spans.push([from, to]);
  }
  const unsure = db.updateTable('sightings').set({ due: now }).where('workspace', '=', workspace);
  for (const [from, to] of spans) {
    await unsure
      .where('time', '>=', from)
      .where('time', '<=', to)
      .where((where) => where.or([where('basis', 'is', null), where('basis', '<>', 'commit')]))
      .execute();
  }
}

/** Gives the sighting as it now stands, if its status has changed. */
async function settle({ db }: Tx, row: SightingRow, calls: RecordedCall[], now: number): Promise<SightingRow[]> {
  const found = explain({ ...row, acts: JSON.parse(row.acts) }, calls);
  const isEarly = isFinding(found.status) && now < row.time + GRACE_MS;
  const changes = isEarly
    ? { ...found, status: 'waiting' as const, due: row.time + GRACE_MS }
    : { ...found, due: null };
  const isNews = changes.status !== row.status;
  const acknowledger = isNews ? null : row.acknowledger;
  await db
    .updateTable('sightings')
    .set({ ...changes, acknowledger })
    .where('id', '=', row.id)
    .execute();
  return isNews && (isFinding(changes.status) || isFinding(row.status)) ? [{ ...row, ...changes }] : [];
}

/** At most once a day for each witness and kind of finding. */
async function tellOwners(tx: Tx, workspace: Workspace, news: SightingRow[], now: number): Promise<void> {
  for (const status of FINDINGS) {
    const ids = news.filter((row) => row.status === status).map(({ witness }) => witness);
    if (ids.length === 0) continue;
    const untold = tx.db
      .updateTable('witnesses')
      .where('id', 'in', ids)
      .where(status, '<=', now - DAY_MS);
    for (const { name } of await untold
      .set({ [status]: now })
      .returning('name')
      .execute()) {
      const owners = await membersOf(tx.db, workspace.id, ['owner']);
      const text = `The witness "${name}" saw a crossing ${status === 'refused' ? 'despite a refusal' : 'with no record'}.`;
      await queueAlert(tx, workspace, owners, {
        kind: status,
        title: 'A witness has a finding',
        text,
        path: '/witnesses',
      });
    }
  }
}

async function sealNews(tx: Tx, workspace: Workspace, news: SightingRow[]): Promise<void> {
  for (const { id, witness, event, status, basis, log, seq, member, time, what, actor, target } of news) {
    const fields = {
      sighting: id,
      witness,
      event,
      status,
      basis,
      member,
      at: new Date(time).toISOString(),
      about: log === null ? undefined : { log, seq },
    };
    await seal(tx, workspace, { type: 'witness.judged', fields, details: { what, actor, target } }, SERVER);
  }
}

/** Says whether more may be due. The workspace's lock lets one replica do it at a time. */
function matchSome(store: Store, id: string, now: number): Promise<boolean> {
  return store.transact(async (tx) => {
    const workspace = await lockWorkspace(tx, id);
    await reopen(tx, id, now);
    const due = tx.db.selectFrom('sightings').selectAll().where('workspace', '=', id).where('due', '<=', now);
    const rows = await due.orderBy('time').limit(AT_ONCE).execute();
    const first = rows[0]?.time;
    if (first === undefined) return false;
    const near = rows.filter(({ time }) => time <= first + REACH_MS);
    const calls = await callsBetween(tx.db, id, first, near.at(-1)?.time ?? first);
    const news: SightingRow[] = [];
    for (const row of near) news.push(...(await settle(tx, row, calls, now)));
    await tellOwners(tx, workspace, news, now);
    await sealNews(tx, workspace, news);
    tx.announce(id);
    return near.length < rows.length || rows.length === AT_ONCE;
  });
}

/** One round for every workspace that has something to match. Says whether more is due. */
export async function matchDue(store: Store, now: number = Date.now()): Promise<boolean> {
  const fresh = store.db
    .selectFrom('acts as a')
    .innerJoin('logs as l', 'l.id', 'a.log')
    .select('l.workspace')
    .where('a.fresh', '=', sql.lit(1));
  const due = store.db.selectFrom('sightings').select('workspace').where('due', '<=', now);
  let hasMore = false;
  for (const { workspace } of await due.union(fresh).execute())
    hasMore = (await matchSome(store, workspace, now)) || hasMore;
  return hasMore;
}
