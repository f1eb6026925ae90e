import { type UseQueryResult, useMutation, useQuery } from '@tanstack/react-query';
import { cache, LIVE } from './cache.ts';
import { get, type Params } from './client.ts';
import type { RecordPage } from './types.ts';

const NEWEST = 100;

export const keyOf = ({ log, seq }: { log: number; seq: number }): string => `${log}.${seq}`;

/** Puts the newest page on top of what was loaded, unless so much is new that the two do not meet. */
function withNewest(page: RecordPage, loaded?: RecordPage): RecordPage {
  if (!loaded || page.next === undefined) return page;
  const fresh = new Set(page.records.map(keyOf));
  const older = loaded.records.filter((record) => !fresh.has(keyOf(record)));
  const meet = page.records.length < NEWEST || older.length < loaded.records.length;
  return meet ? { records: [...page.records, ...older], next: loaded.next } : page;
}

export interface Records {
  query: UseQueryResult<RecordPage>;
  /** Set while there is more to load, and none is on its way. */
  more?: () => void;
  failure: Error | null;
}

/** Matching records, the newest first. A change fetches only the newest page again. */
export function useRecords(filter: Params, pageSize = 200): Records {
  const queryKey = [LIVE, 'records', filter];
  const query = useQuery({
    queryKey,
    queryFn: async (): Promise<RecordPage> =>
      withNewest(await get('/records', { ...filter, limit: NEWEST }), cache.getQueryData(queryKey)),
    gcTime: 0,
    structuralSharing: false,
  });
  const older = useMutation({
    meta: { changesNothing: true },
    async mutationFn(cursor: string) {
      const page = await get<RecordPage>('/records', { ...filter, cursor, limit: pageSize });
      cache.setQueryData<RecordPage>(queryKey, (loaded) => {
        if (loaded?.next !== cursor) return loaded;
        const known = new Set(loaded.records.slice(-NEWEST).map(keyOf));
        const records = [...loaded.records, ...page.records.filter((record) => !known.has(keyOf(record)))];
        return { records, next: page.next };
      });
    },
  });
  const next = query.data?.next;
  const isStuck = older.isError && older.variables === next;
  const more = next === undefined || older.isPending || isStuck ? undefined : (): void => older.mutate(next);
  return { query, more, failure: isStuck ? older.error : null };
}
