import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { CALLER, LIVE } from './cache.ts';
import { get, type Params } from './client.ts';
import type { Caller, Permission } from './types.ts';

/** Fetched again whenever the log changes. */
export const useLive = <Answer>(address: string, params: Params = {}, enabled = true): UseQueryResult<Answer> =>
  useQuery({
    queryKey: [LIVE, address, params],
    queryFn: () => get<Answer>(address, params),
    placeholderData: (earlier, query) => (query?.queryKey[1] === address ? earlier : undefined),
    enabled,
  });

/** Fetched when it comes into view. */
export const useFetched = <Answer>(address: string, enabled = true): UseQueryResult<Answer> =>
  useQuery({ queryKey: [address], queryFn: () => get<Answer>(address), enabled });

export const useCaller = (): UseQueryResult<Caller & { abilities: string[] }> =>
  useQuery({ queryKey: CALLER, queryFn: () => get('/caller'), staleTime: Infinity });

/** Whether the server has an ability or a feature. */
export function useHas(): (name: string) => boolean {
  const { abilities = [], features = [] } = useCaller().data ?? {};
  return (name) => abilities.includes(name) || features.includes(name);
}

export const useMay = (permission: Permission): boolean => useCaller().data?.permissions.includes(permission) ?? false;
