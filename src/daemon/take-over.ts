import { get } from 'node:http';
import type { Sqlite } from '../ledger/sqlite.ts';
import { BUILD } from '../system/build.ts';
import { type Home, SOCKET_NAME } from '../system/home.ts';
import { signalDaemon } from './control.ts';
import { lastDaemon, takeLock } from './lock.ts';

/** Longer than `status` holds the lock to look at it. */
const LOCK_WAIT_MS = 300;
const PING_MS = 5000;

function ping(): Promise<'answers' | 'frozen' | 'deaf'> {
  return new Promise((resolve) => {
    const signal = AbortSignal.timeout(PING_MS);
    get({ socketPath: SOCKET_NAME, path: '/ping', agent: false, signal }, (response) => {
      response.resume();
      resolve('answers');
    }).on('error', () => resolve(signal.aborted ? 'frozen' : 'deaf'));
  });
}

/** Takes the lock, from a daemon that is frozen, has lost its socket or is of another build. Call it inside the home. */
export async function takeOver(home: Home): Promise<Sqlite | undefined> {
  const free = takeLock(home, LOCK_WAIT_MS);
  if (free) return free;
  const holder = lastDaemon(home);
  const health = await ping();
  // With no word from the holder yet, or a new one since, another daemon is just starting.
  if (!holder || lastDaemon(home)?.pid !== holder.pid) return undefined;
  if (health === 'answers' && holder.build === BUILD) return undefined;
  await signalDaemon(home, health === 'frozen' ? 'SIGKILL' : 'SIGTERM');
  return takeLock(home, LOCK_WAIT_MS);
}
