import { MutationCache, QueryCache, QueryClient } from '@tanstack/react-query';
import { codeOf } from '../../../src/event/error.ts';

/** The first part of the key of whatever is fetched again when the log changes. */
export const LIVE = 'live';
/** The same for the names of members and devices, which are fetched again after an act of the person's own. */
export const NAMES = 'names';
export const CALLER = ['caller'];

export const refresh = (): Promise<void> => cache.invalidateQueries({ queryKey: [LIVE] }, { cancelRefetch: false });

export const cache: QueryClient = new QueryClient({
  // The server is most often on this machine, so being offline means nothing.
  defaultOptions: {
    queries: { retry: false, refetchOnWindowFocus: false, networkMode: 'always' },
    mutations: { networkMode: 'always', gcTime: 0 },
  },
  queryCache: new QueryCache({
    onError(error, { queryKey }) {
      if (codeOf(error) === 'unknown-caller' && queryKey !== CALLER) void cache.invalidateQueries({ queryKey: CALLER });
    },
  }),
  mutationCache: new MutationCache({
    onSettled(_data, _error, _given, _result, { meta }) {
      if (meta?.changesNothing) return;
      void refresh();
      void cache.invalidateQueries({ queryKey: [NAMES] });
    },
  }),
});
