import { type SelectQueryBuilder, sql } from 'kysely';
import { shownRecord } from '../../ledger/query-records.ts';
import type { Queries, Tables } from '../../ledger/tables.ts';
import { ifPossible } from '../../system/attempt.ts';
import { type ApiRecord, record } from '../schemas/records.ts';

export type StoredRecord = Pick<Tables['records'], 'log' | 'seq' | 'time' | 'type' | 'body'> & { facts: string | null };

export type RecordQuery = SelectQueryBuilder<Tables & { r: Tables['records'] }, 'r', StoredRecord>;

/** Details are looked up only for the rows that need them. */
export const FACTS = sql<string | null>`(select d.facts from details d where d.log = r.log and d.seq = r.seq)`;

export const selectRecords = (db: Queries): RecordQuery =>
  db.selectFrom('records as r').select(['r.log', 'r.seq', 'r.time', 'r.type', 'r.body', FACTS.as('facts')]);

/** Whoever tampers with a record may leave anything in its place, and that must still be shown. */
export function apiRecord(row: StoredRecord): ApiRecord {
  const address = { log: Number(row.log), seq: Number(row.seq) };
  const shown = ifPossible(() => record.parse({ ...shownRecord(row), ...address }));
  const time = (): string => ifPossible(() => new Date(Number(row.time)).toISOString()) ?? '';
  return shown ?? { ...address, time: time(), type: String(row.type), host: '', actor: '', damaged: true };
}

export async function recordAt(db: Queries, log: number, seq: number): Promise<ApiRecord | undefined> {
  const query = selectRecords(db).where('r.log', '=', log).where('r.seq', '=', seq).where('r.body', 'is not', null);
  const row = await query.executeTakeFirst();
  return row && apiRecord(row);
}
