import type { Access } from '../access.ts';
import { searchRecords } from '../queries/search-records.ts';
import { recordAt } from '../queries/stored-record.ts';
import { found, logsOf, type Route, route } from '../route.ts';
import { type ApiRecord, record, recordAddress, recordPage, recordSearch } from '../schemas/records.ts';

export async function visibleRecord(access: Access, { log, seq }: { log: number; seq: number }): Promise<ApiRecord> {
  logsOf(access, log);
  return found(await recordAt(access.db, log, seq), 'record');
}

const search = route(
  {
    method: 'get',
    path: '/records',
    summary: 'Search records',
    needs: 'read',
    query: recordSearch,
    answer: recordPage,
  },
  ({ access, query }) =>
    searchRecords(access.db, { logs: logsOf(access, query.log), workspace: access.workspace?.id }, query),
);

const one = route(
  {
    method: 'get',
    path: '/records/{log}/{seq}',
    summary: 'One record',
    needs: 'read',
    params: recordAddress,
    answer: record,
  },
  ({ access, params }) => visibleRecord(access, params),
);

export const RECORD_ROUTES: Route[] = [search, one];
