import { type UseInfiniteQueryResult, useInfiniteQuery } from '@tanstack/react-query';
import { LIVE } from './cache.ts';
import { get, type Params } from './client.ts';

/** A live list that comes in pages. Each page's `next` is sent as the parameter `by`. */
export const usePages = <Page extends { next?: number }>(
  address: string,
  by: string,
  params: Params = {},
): UseInfiniteQueryResult<Page[]> =>
  useInfiniteQuery({
    queryKey: [LIVE, 'pages', address, params],
    queryFn: ({ pageParam }) => get<Page>(address, { ...params, [by]: pageParam }),
    initialPageParam: undefined as number | undefined,
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => pages,
  });
