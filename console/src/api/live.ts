import { refresh } from './cache.ts';
import { API } from './client.ts';
import { Store } from './store.ts';

const PAUSE_MS = 400;
const RECONNECT_MS = 1000;
/** A stream is renewed every minute, and that is no outage. */
const GRACE_MS = 3000;

export const connected = new Store(true);

let state: 'idle' | 'refreshing' | 'stale' = 'idle';

/** One refresh at a time, and one more after it if anything changed meanwhile. */
async function refreshSoon(): Promise<void> {
  const busy = state !== 'idle';
  state = 'stale';
  if (busy) return;
  while (state === 'stale') {
    state = 'refreshing';
    await refresh();
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
  state = 'idle';
}

function hear(news: 'changed' | 'lost'): void {
  connected.set(news === 'changed');
  if (news === 'changed') void refreshSoon();
}

function listen(tell: typeof hear): Promise<never> {
  let lost: number | undefined;
  const open = (): void => {
    const source = new EventSource(`${API}/changes`);
    source.onmessage = (): void => {
      clearTimeout(lost);
      lost = undefined;
      tell('changed');
    };
    source.onerror = (): void => {
      source.close();
      lost ??= window.setTimeout(() => tell('lost'), GRACE_MS);
      setTimeout(open, RECONNECT_MS);
    };
  };
  open();
  return new Promise(() => undefined);
}

let following = false;

/** A browser allows a server six connections, so one tab listens for all. */
export function followChanges(): void {
  if (following) return;
  following = true;
  const tabs = new BroadcastChannel('changes');
  tabs.onmessage = ({ data }): void => hear(data);
  const lead = (): Promise<never> =>
    listen((news) => {
      hear(news);
      tabs.postMessage(news);
    });
  void (isSecureContext ? navigator.locks.request('changes', lead) : lead());
}
