// Erases old records' bodies and details. Hashes stay for good, so every proof that held still does.
import { sql } from 'kysely';
import { KEPT_TYPES } from '../../evidence/prune.ts';
import { CLOSED } from '../../ledger/outcome-rows.ts';
import { extend, PRUNE_TYPE, type Range } from '../../proof/ranges.ts';
import { DAY_MS } from '../alerts/problems.ts';
import type { Store, TeamDb, Tx } from '../store/store.ts';
import { lockWorkspace, workspaceOf } from '../workspace.ts';
import { advance, type Behind, cursorOf, logsBehind } from './cursors.ts';
import { SERVER, seal } from './seal.ts';

const BATCH = 5000;
/** The workspace's word that it erased part of a device's log, which only the device could add to. */
const RETENTION_TYPE = 'retention.applied';
const KEPT = [...KEPT_TYPES, RETENTION_TYPE];
const BODILESS = {
  body: sql<null>`null`,
  time: sql<never>`null`,
  type: sql<never>`null`,
  session: null,
  tool: null,
  decision: null,
};

/** Age counts from arrival. By a record's own time, a device could backdate what it wants gone. */
async function noteArrivals(db: TeamDb, day: number): Promise<void> {
  await sql`insert into arrivals (log, day, size) select id, ${sql.lit(day)}, size from logs where size > 0 on conflict do nothing`.execute(
    db,
  );
}

/** What was made of the records below `end`. Open reviews, operations and plans stay. */
async function forget({ db }: Tx, log: number, end: number): Promise<void> {
  for (const table of ['acts', 'commits'] as const)
    await db.deleteFrom(table).where('log', '=', log).where('seq', '<', end).execute();
  const over = { operations: CLOSED, plans: ['ended'] };
  for (const table of ['operations', 'plans'] as const) {
    const gone = db
      .selectFrom(table)
      .select('id')
      .where('log', '=', log)
      .where('seq', '<', end)
      .where('status', 'in', over[table]);
    await db.deleteFrom('terms').where('id', 'in', gone).execute();
    await db.deleteFrom(table).where('id', 'in', gone).execute();
  }
  await db.deleteFrom('reviews').where('log', '=', log).where('seq', '<', end).where('status', '<>', 'open').execute();
}

/** Erases one batch below `limit`, and says whether there was one. */
function eraseSome(store: Store, id: string, { log, origin, device }: Behind, limit: number): Promise<boolean> {
  return store.transact(async (tx) => {
    const { db } = tx;
    const workspace = await lockWorkspace(tx, id);
    const siem = await db.selectFrom('siems').select('origin').where('workspace', '=', id).executeTakeFirst();
    const from = await cursorOf(db, log, 'retention');
    const end = Math.min(limit, from + BATCH, siem ? await cursorOf(db, log, 'siem') : limit);
    if (end <= from || workspace.settings.retentionDays === null) return false;
    // Ingest writes a log's sessions and operations under this lock.
    await db.updateTable('logs').set({ origin }).where('id', '=', log).execute();
    const within = sql<boolean>`log = ${log} and seq >= ${from} and seq < ${end}`;
    const sessions = db.selectFrom('records').select('session').where(within);
    const later = sql`select 1 from records r where r.session = sessions.session and r.log = ${log} and r.seq >= ${end}`;
    await db
      .deleteFrom('sessions')
      .where('log', '=', log)
      .where('session', 'in', sessions)
      .where(sql<boolean>`not exists (${later})`)
      .execute();
    const erased = await db
      .updateTable('records')
      .set(BODILESS)
      .where(within)
      .where('body', 'is not', null)
      .where('type', 'not in', KEPT)
      .returning('seq')
      .execute();
    await db.deleteFrom('details').where(within).execute();
    await forget(tx, log, end);
    await advance(tx, 'retention', [{ log, next: end }]);
    const ranges: Range[] = [];
    for (const seq of erased.map((row) => row.seq).sort((a, b) => a - b)) extend(ranges, seq);
    const fields = { erased: 'records', ranges, records: erased.length, origin: device === null ? undefined : origin };
    if (erased.length > 0)
      await seal(tx, workspace, { type: device === null ? PRUNE_TYPE : RETENTION_TYPE, fields }, SERVER);
    return true;
  });
}

/** Applies each workspace's `retentionDays`. A record that has not reached the workspace's SIEM waits. */
export async function applyRetention(store: Store, now: number = Date.now(), signal?: AbortSignal): Promise<void> {
  const { db } = store;
  const today = Math.floor(now / DAY_MS);
  await noteArrivals(db, today);
  let hasErased = false;
  for (const { id, settings } of (await db.selectFrom('workspaces').selectAll().execute()).map(workspaceOf)) {
    const days = settings.retentionDays;
    if (days === null) continue;
    const old = sql<number>`(select max(a.size) from arrivals a where a.log = behind.log and a.day < ${today - days})`;
    for (const log of await logsBehind(db, id, 'retention')
      .selectAll()
      .select(old.as('old'))
      .where('next', '<', old)
      .execute()) {
      while (!signal?.aborted && (await eraseSome(store, id, log, log.old))) hasErased = true;
    }
    const seen = db
      .deleteFrom('sightings')
      .where('workspace', '=', id)
      .where('received', '<', now - days * DAY_MS);
    await seen
      .where((where) => where.or([where('status', '=', 'recorded'), where('acknowledger', 'is not', null)]))
      .execute();
  }
  if (hasErased) await store.scrub();
}
