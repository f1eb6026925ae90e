import { useNavigate } from '@tanstack/react-router';
import { useEffect, useRef } from 'react';
import { useLive } from '../api/hooks.ts';
import { Store } from '../api/store.ts';
import type { ReviewPage } from '../api/types.ts';
import { plain } from '../words/format.ts';
import { titleOf } from '../words/records.ts';

export const permission = new Store('Notification' in window ? Notification.permission : 'denied');

export const askToNotify = async (): Promise<void> => permission.set(await Notification.requestPermission());

/** Tells of each hold that opens while the page does. A lock screen may show it, so it has none of the call's text. */
export function useNotifications(): void {
  const navigate = useNavigate();
  const holds = useLive<ReviewPage>('/reviews', { status: 'open', response: 'hold' }).data?.reviews;
  const seen = useRef<Set<string>>(undefined);
  useEffect(() => {
    if (!holds) return;
    const fresh = holds.filter(({ id }) => seen.current?.has(id) === false);
    seen.current = new Set([...(seen.current ?? []), ...holds.map(({ id }) => id)]);
    for (const { id, record } of permission.value === 'granted' ? fresh : []) {
      const body = `${titleOf(record)}: ${plain(record.rules?.join(', ') ?? '')}`;
      // With one tag, several tabs raise one notification.
      new Notification('A call waits for you', { body, tag: id }).onclick = (): void => {
        window.focus();
        void navigate({ to: '/reviews', search: { item: id } });
      };
    }
  }, [holds, navigate]);
}
