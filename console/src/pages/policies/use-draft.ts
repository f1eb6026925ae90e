import { keepPreviousData, type UseMutationResult, useMutation, useQuery } from '@tanstack/react-query';
import { cache, LIVE } from '../../api/cache.ts';
import { send } from '../../api/client.ts';
import { Store, useStore } from '../../api/store.ts';
import type { Draft, Edit, StoredPolicy } from '../../api/types.ts';
import { useSettled } from '../../ui/use-settled.ts';

/** The person's text, and the saved policy that it started from. It outlasts a visit to another page. */
const unsaved = new Store<{ text: string; base: StoredPolicy } | undefined>(undefined);

addEventListener('beforeunload', (event) => unsaved.value && event.preventDefault());

export interface Drafting {
  text: string;
  base: StoredPolicy;
  isChanged: boolean;
  /** What the server makes of the text. It lags while the person types. */
  read?: Draft;
  setText(text: string): void;
  discard(): void;
  edit: UseMutationResult<Draft, Error, Edit>;
  save: UseMutationResult<StoredPolicy, Error, void>;
}

export function useDraft(saved: StoredPolicy): Drafting {
  const { text, base } = useStore(unsaved) ?? { text: saved.text, base: saved };
  const setText = (next: string): void => unsaved.set(next === base.text ? undefined : { text: next, base });
  const settled = useSettled(text);
  const current = cache.getQueryData(['draft', text]) ? text : settled;
  const { data: read } = useQuery({
    queryKey: ['draft', current],
    queryFn: () => send<Draft>('POST', '/policy/draft', { text: current }),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
  const edit = useMutation({
    mutationFn: (change: Edit) => send<Draft>('POST', '/policy/draft', { text, edit: change }),
    onSuccess(draft) {
      cache.setQueryData(['draft', draft.text], draft);
      setText(draft.text);
    },
  });
  const save = useMutation({
    mutationFn: () => send<StoredPolicy>('PUT', '/policy', { text, version: base.version }),
    onSuccess(stored) {
      cache.setQueryData([LIVE, '/policy', {}], stored);
      unsaved.set(undefined);
    },
  });
  function discard(): void {
    unsaved.set(undefined);
    save.reset();
  }
  return { text, base, isChanged: text !== base.text, read, setText, discard, edit, save };
}
