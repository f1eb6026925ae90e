import { once } from 'node:events';
import { rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { isLocked } from '../../../src/daemon/lock.ts';
import { until } from '../../support/until.ts';
import type { Kind, Trial } from '../trial.ts';

/** What a daemon that dies as it answers leaves on the wire. */
const BROKEN_OFF = ['', 'HTTP/1.1 200 OK\r\n', 'HTTP/1.1 200 OK\r\ncontent-length: 90\r\n\r\n{"hook', '\0\xff\r\n\r\n'];

async function turnWithBrokenListener(trial: Trial): Promise<void> {
  // A socket's own path must be short.
  const path = join(trial.machine.root, 'broken.sock');
  const answer = trial.dice.oneOf(BROKEN_OFF);
  const server = createServer((socket) => socket.on('error', () => {}).once('data', () => socket.end(answer)));
  await once(server.listen(path), 'listening');
  symlinkSync(path, trial.home.socket);
  await trial.turn().finally(() => server.close());
}

export const staleSocket: Kind<'left behind' | 'deleted' | 'a plain file' | 'breaks off'> = {
  name: 'stale socket',
  ways: ['left behind', 'deleted', 'a plain file', 'breaks off'],
  async strike(trial, way) {
    const { home } = trial;
    const pid = await trial.daemon();
    if (way === 'left behind') {
      process.kill(pid, 'SIGKILL');
      await until('the end of the daemon', () => !isLocked(home));
    } else rmSync(home.socket);
    if (way === 'a plain file') writeFileSync(home.socket, '');
    await (way === 'breaks off' ? turnWithBrokenListener(trial) : trial.turn());
    await until('another daemon', async () => (await trial.daemon()) !== pid);
  },
};
