import { asNumber } from '../../event/json.ts';
import { type RecordFilter, recordPages, type ShownRecord } from '../../ledger/query-records.ts';
import type { Queries } from '../../ledger/tables.ts';

const STOPPED = ['hold', 'wall'];

/** The requests of consequential calls that may have run and that no operation covered, oldest first. */
export async function uncoveredCalls(
  queries: Queries,
  filter: Pick<RecordFilter, 'log' | 'session' | 'since'>,
): Promise<ShownRecord[]> {
  const calls = new Map<number | undefined, ShownRecord>();
  for await (const page of recordPages(queries, { ...filter, type: 'tool.requested', having: 'consequence' })) {
    for (const record of page) if (!STOPPED.includes(record.decision ?? '')) calls.set(record.seq, record);
  }
  for (const type of ['tool.denied', 'operation.begun', 'operation.acted']) {
    for await (const page of recordPages(queries, { ...filter, type })) {
      for (const { request } of page) calls.delete(asNumber(request));
    }
  }
  return [...calls.values()];
}
