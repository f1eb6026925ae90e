import { rmSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { GatelogError } from '../event/error.ts';
import type { Endpoint } from '../hosts/endpoint.ts';
import { unsignedSince } from '../ledger/checkpoints.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { ifPossible } from '../system/attempt.ts';
import { startDetached } from '../system/detached.ts';
import { PRIVATE_FILE, statIfThere } from '../system/files.ts';
import type { Home } from '../system/home.ts';
import { isLocked, runningDaemon } from './lock.ts';

/** Many hooks may find the socket dead at once, and one start is enough. */
const STARTING_MS = 5000;
const PATIENCE_MS = 5000;
const POLL_MS = 10;
const SIGNING_MS = 750;

/** Any other process ignores it. */
export const SIGN_SIGNAL = 'SIGURG';

export const isStarting = (home: Home): boolean =>
  Math.abs(Date.now() - (statIfThere(home.daemonStarting)?.mtimeMs ?? 0)) < STARTING_MS;

/** Starts a daemon in the background. If one holds the lock, the new one replaces it only if it does not answer. */
export async function startDaemon(home: Home): Promise<void> {
  if (isStarting(home)) return;
  // Where even this cannot be written, a daemon could not run either.
  const marked = ifPossible(() => {
    writeFileSync(home.daemonStarting, '', { mode: PRIVATE_FILE });
    return true;
  });
  if (!marked) return;
  await startDetached(home, ['daemon'], home.folder, () => rmSync(home.daemonStarting, { force: true }));
}

/** Wakes the daemon to sign what another process sealed. False if none runs, or if it is behind, as a frozen one would be. */
export function leaveSigningToDaemon(home: Home, ledger?: Ledger): boolean {
  const pid = runningDaemon(home)?.pid;
  if (pid === undefined || !ledger || Math.abs(Date.now() - unsignedSince(home, ledger)) > SIGNING_MS) return false;
  return process.kill(pid, SIGN_SIGNAL);
}

/** Says whether `done` came true in time. */
export async function within(milliseconds: number, done: () => boolean): Promise<boolean> {
  const deadline = performance.now() + milliseconds;
  while (!done()) {
    if (performance.now() > deadline) return false;
    await sleep(POLL_MS);
  }
  return true;
}

/** Says whether a daemon holds the endpoint's port, having started one and waited for it if none runs. */
export async function servesHttp(home: Home, { port }: Endpoint): Promise<boolean> {
  const hasTried = (): boolean => !isStarting(home) && runningDaemon(home)?.port !== undefined;
  if (!isLocked(home)) await startDaemon(home);
  await within(2 * STARTING_MS, hasTried);
  return runningDaemon(home)?.port === port;
}

/** Sends a signal to the daemon that holds the lock, and says whether it then let go. */
export async function signalDaemon(home: Home, signal: NodeJS.Signals): Promise<boolean> {
  const pid = runningDaemon(home)?.pid;
  if (pid !== undefined) ifPossible(() => process.kill(pid, signal));
  return within(PATIENCE_MS, () => !isLocked(home));
}

/** Returns once no daemon runs, and says whether one did. A daemon that is still starting is waited for. */
export async function stopDaemon(home: Home): Promise<boolean> {
  await within(STARTING_MS, () => !isStarting(home));
  if (!isLocked(home)) return false;
  const pid = runningDaemon(home)?.pid;
  if (!(await signalDaemon(home, 'SIGTERM')) && !(await signalDaemon(home, 'SIGKILL'))) {
    throw new GatelogError('unavailable', 'The daemon did not stop.', 'End the process named gatelog-daemon.');
  }
  // The lock goes a moment before the process does, and a container may never reap it.
  await within(200, () => pid === undefined || !ifPossible(() => process.kill(pid, 0)));
  return true;
}
