import { setTimeout as sleep } from 'node:timers/promises';
import { GatelogError } from '../event/error.ts';
import { writeCheckpoint } from '../ledger/checkpoints.ts';
import type { Stamp } from '../ledger/entry.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { LOCAL_LOG } from '../ledger/migrations.ts';
import type { Sqlite, SqlValue } from '../ledger/sqlite.ts';
import { extend, PRUNE_TYPE, type Range } from '../proof/ranges.ts';
import { ROTATION_TYPE } from '../proof/rotation.ts';
import type { Home } from '../system/home.ts';
import { type Doomed, erase } from './erase.ts';

/** One `prune` record and one transaction cover this many records. */
const BATCH = 5000;
const PAUSE_MS = 20;

/** Proofs rest on these, so they are never erased. */
export const KEPT_TYPES = [PRUNE_TYPE, ROTATION_TYPE, 'log.started'];

/** The meta key that is set while erased bytes may still lie in the files. */
const UNSCRUBBED = 'unscrubbed';

export interface Pruning {
  erase: 'details' | 'records';
  session?: string;
  /** In milliseconds since the epoch. */
  before?: number;
}

function matching({ erase, session, before }: Pruning): [sql: string, ...values: SqlValue[]] {
  const terms: [string, ...SqlValue[]][] = [['log = ? AND type NOT IN (?, ?, ?)', LOCAL_LOG, ...KEPT_TYPES]];
  if (session !== undefined) terms.push(['session = ?', session]);
  // The plus keeps SQLite on the index of numbers, so that each batch goes on where the last one ended.
  if (before !== undefined) terms.push(['+time < ?', before]);
  if (erase === 'details') terms.push(['EXISTS (SELECT 1 FROM details d WHERE d.log = r.log AND d.seq = r.seq)']);
  return [`FROM records r WHERE ${terms.map(([sql]) => sql).join(' AND ')}`, ...terms.flatMap((term) => term.slice(1))];
}

export function countPrunable(db: Sqlite, pruning: Pruning): number {
  const [from, ...values] = matching(pruning);
  return db.get<{ count: number }>(`SELECT count(*) AS count ${from}`, ...values)?.count ?? 0;
}

function* batchesOf(ledger: Ledger, pruning: Pruning): Generator<Doomed[]> {
  const [from, ...values] = matching(pruning);
  const sql = `SELECT seq, session, time ${from} AND seq > ? AND seq < ? ORDER BY seq LIMIT ${BATCH}`;
  for (let [after, size] = [-1, ledger.size()]; ; ) {
    const batch = ledger.db.all<Doomed>(sql, ...values, after, size);
    if (batch.length === 0) return;
    yield batch;
    after = (batch.at(-1) as Doomed).seq;
  }
}

/** SQLite leaves copies of rows in pages that it once split or freed, and in its write-ahead log. */
function scrub(ledger: Ledger): void {
  ledger.db.connection.exec('VACUUM');
  if (ledger.db.get<{ busy: number }>('PRAGMA wal_checkpoint(TRUNCATE)')?.busy) {
    const message = 'The records are pruned, but a reader of the ledger keeps old copies of them in its files.';
    throw new GatelogError('conflict', message, 'Let it finish, then run the same command again.');
  }
  ledger.setMeta(UNSCRUBBED);
}

/** Erases for good, and gives the number of records. Each batch is sealed and signed before any of it goes. */
export async function prune(home: Home, ledger: Ledger, pruning: Pruning, stamp: Partial<Stamp>): Promise<number> {
  ledger.db.connection.exec('PRAGMA secure_delete = ON');
  let records = 0;
  for (const batch of batchesOf(ledger, pruning)) {
    const ranges: Range[] = [];
    for (const { seq } of batch) extend(ranges, seq);
    const before = pruning.before === undefined ? undefined : new Date(pruning.before).toISOString();
    ledger.note({ type: PRUNE_TYPE, fields: { erased: pruning.erase, ranges, records: batch.length, before } }, stamp);
    await writeCheckpoint(home, ledger);
    ledger.db.transact(() => {
      ledger.setMeta(UNSCRUBBED, 'true');
      erase(ledger, batch, pruning.erase);
    });
    records += batch.length;
    // Hooks wait for the same lock.
    await sleep(PAUSE_MS);
  }
  if (ledger.meta(UNSCRUBBED)) scrub(ledger);
  return records;
}
