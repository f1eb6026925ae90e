// Each log has a cursor of its own. A log's records commit in order, so none can appear behind its cursor, as it could
// behind one shared counter. A cursor moves only after the receiver's answer: a record may arrive twice, and never not.
import { codeOf, GatelogError } from '../../event/error.ts';
import { newId } from '../ids.ts';
import { advance, logsBehind } from '../logs/cursors.ts';
import { SERVER, seal } from '../logs/seal.ts';
import type { TeamDb } from '../store/store.ts';
import type { SiemRow } from '../store/witness-schema.ts';
import type { Keeping } from '../vault.ts';
import { lockWorkspace, workspaceById } from '../workspace.ts';
import { type Delivery, exportLogs, type Run } from './otlp.ts';

const BATCH_RECORDS = 1000;
const BATCH_CHARACTERS = 1_000_000;
/** If the replica that took a turn dies, another takes the next after this long. */
const LEASE_MS = 30_000;
const LONGEST_PAUSE_MS = 5 * 60_000;

type Streaming = Keeping & { signal?: AbortSignal };

type Batch = (Run & { log: number; next: number })[];

async function nextBatch(db: TeamDb, workspace: string, most: number): Promise<Batch> {
  const batch: Batch = [];
  let [room, characters] = [most, 0];
  // In no fixed order, so that one log's backlog does not starve the others.
  const logs = await logsBehind(db, workspace, 'siem').selectAll().orderBy(db.fn('random')).limit(most).execute();
  for (const { log, origin, device, next } of logs) {
    const rows = await db
      .selectFrom('records')
      .select(['seq', 'leaf', 'body', 'time', 'type', 'session', 'tool', 'decision'])
      .where('log', '=', log)
      .where('seq', '>=', next)
      .orderBy('seq')
      .limit(room)
      .execute();
    const records: Run['records'] = [];
    for (const row of rows) {
      if (characters >= BATCH_CHARACTERS) break;
      characters += row.body?.length ?? 0;
      records.push(row);
    }
    batch.push({ log, origin, device, records, next: next + records.length });
    room -= records.length;
    if (room === 0 || characters >= BATCH_CHARACTERS) break;
  }
  return batch;
}

/** A request that is too large for the receiver is tried again with fewer records. */
async function deliver({ store: { db }, vault, signal }: Streaming, siem: SiemRow): Promise<[Batch, Delivery]> {
  const target = JSON.parse(vault.decrypt(siem.target, [siem.workspace, 'siem']));
  const { name } = await workspaceById(db, siem.workspace);
  for (let most = BATCH_RECORDS; ; most /= 10) {
    const batch = await nextBatch(db, siem.workspace, most);
    const delivery = batch.length > 0 ? await exportLogs(target, name, batch, signal) : { rejected: 0 };
    if (most === 1 || !('status' in delivery) || delivery.status !== 413) return [batch, delivery];
  }
}

/** Another's error may quote the address or a header, so only its code is kept. */
const failureOf = (error: unknown): string =>
  error instanceof GatelogError
    ? error.message
    : `It cannot be reached (${codeOf(error instanceof Error && error.cause) ?? 'no answer'}).`;

/** Says whether records were delivered. */
async function takeTurn(streaming: Streaming, workspace: string, now: number): Promise<boolean> {
  const { store } = streaming;
  if (!(await logsBehind(store.db, workspace, 'siem').select('log').limit(1).executeTakeFirst())) return false;
  const holder = newId('turn');
  const taking = store.db
    .updateTable('siems')
    .set({ holder, due: now + LEASE_MS })
    .where('workspace', '=', workspace);
  const siem = await taking.where('due', '<=', now).returningAll().executeTakeFirst();
  if (!siem) return false;
  const release = async (db: TeamDb, changes: Partial<SiemRow>): Promise<boolean> => {
    const own = db.updateTable('siems').set(changes).where('workspace', '=', workspace).where('holder', '=', holder);
    return (await own.returning('holder').execute()).length > 0;
  };
  const postpone = async (failure: string, atLeastMs = 0): Promise<false> => {
    const pause = Math.min(Math.max(1000 * 2 ** siem.failures, atLeastMs), LONGEST_PAUSE_MS);
    await release(store.db, { failure, failures: siem.failures + 1, due: Date.now() + pause });
    return false;
  };
  const sent = await deliver(streaming, siem).catch(failureOf);
  if (typeof sent === 'string') return postpone(sent);
  const [batch, delivery] = sent;
  if ('status' in delivery)
    return postpone(`It does not take the records (status ${delivery.status}).`, delivery.retryAfterMs);
  return store.transact(async (tx) => {
    const locked = await lockWorkspace(tx, workspace);
    // OTLP forbids sending these again, and does not say which they are.
    const failure = delivery.rejected > 0 ? `It dropped ${delivery.rejected} of the last records.` : null;
    const due = failure ? Date.now() + LEASE_MS : 0;
    if (!(await release(tx.db, { failure, failures: 0, due, delivered: Date.now() }))) return false;
    await advance(tx, 'siem', batch);
    const among = batch.map(({ origin, next, records }) => [origin, next - records.length, next - 1]);
    if (failure)
      await seal(
        tx,
        locked,
        { type: 'gap', fields: { cause: 'siem-rejected', events: delivery.rejected, among } },
        SERVER,
      );
    return true;
  });
}

/** One batch for every workspace whose turn it is. Says whether more may wait. */
export async function streamDue(streaming: Streaming, now: number = Date.now()): Promise<boolean> {
  const due = await streaming.store.db.selectFrom('siems').select('workspace').where('due', '<=', now).execute();
  return (await Promise.all(due.map(({ workspace }) => takeTurn(streaming, workspace, now)))).includes(true);
}
