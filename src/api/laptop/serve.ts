import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { lockFile } from '../../daemon/lock.ts';
import { codeOf, GatelogError } from '../../event/error.ts';
import { openLedger } from '../../ledger/open.ts';
import { BUILD } from '../../system/build.ts';
import { makePrivateFolder } from '../../system/files.ts';
import type { Home } from '../../system/home.ts';
import { writeStored } from '../../system/stored.ts';
import { lastServer, type ServerInfo } from './control.ts';
import { consoleFile } from './files.ts';
import { laptopApp } from './laptop.ts';

const LOCK_WAIT_MS = 500;
const HOME_CHECK_MS = 5000;

export interface Serving {
  /** By default the one from last time, or else any. */
  port?: number;
  /** An open page asks at least once a minute, so it keeps the server running. */
  idleMs: number;
  onListening(port: number): void;
}

async function listenAt(host: string, port: number): Promise<Server> {
  const server = createServer();
  await once(server.listen(port, host), 'listening');
  return server;
}

/** `localhost` is both addresses, so another program must not hold either. A machine may have no IPv6. */
async function listen(wanted: number): Promise<{ port: number; servers: Server[] } | undefined> {
  const servers: Server[] = [];
  let port = wanted;
  try {
    servers.push(await listenAt('127.0.0.1', wanted));
    ({ port } = (servers[0] as Server).address() as AddressInfo);
    servers.push(await listenAt('::1', port));
  } catch (error) {
    if (servers.length === 0 || codeOf(error) === 'EADDRINUSE') return void servers[0]?.close();
  }
  return { port, servers };
}

async function serve(
  home: Home,
  { port: given, idleMs, onListening }: Serving,
  ending: AbortController,
): Promise<void> {
  const info = consoleFile(home, 'server');
  const earlier = lastServer(home)?.port ?? 0;
  writeStored(info, { port: earlier } satisfies ServerInfo);
  const bound = (await listen(given ?? earlier)) ?? (given === undefined ? await listen(0) : undefined);
  if (!bound) throw new GatelogError('unavailable', `Port ${given ?? 0} is not free.`, 'Choose another with --port.');
  const { port, servers } = bound;
  const idle = setTimeout(() => ending.abort(), idleMs);
  const answer: RequestListener = getRequestListener(laptopApp(home, port).fetch);
  for (const server of servers) server.on('request', answer).on('request', () => idle.refresh());
  // A server whose home was deleted cannot be found, and so cannot be stopped.
  setInterval(() => existsSync(info) || process.exit(), HOME_CHECK_MS).unref();
  writeStored(info, { port, pid: process.pid, build: BUILD } satisfies ServerInfo);
  onListening(port);

  if (!ending.signal.aborted) await once(ending.signal, 'abort');
  writeStored(info, { port } satisfies ServerInfo);
}

/** Serves the console on loopback until it is idle or told to stop. False if another server has this home. */
export async function serveConsole(home: Home, serving: Serving): Promise<boolean> {
  process.title = 'gatelog-console';
  process.umask(0o077);
  const ending = new AbortController();
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => ending.abort());
  if (!existsSync(home.ledger)) openLedger(home).db.close();
  makePrivateFolder(home.console);
  const lock = lockFile(consoleFile(home, 'lock'), LOCK_WAIT_MS);
  if (!lock) return false;
  await serve(home, serving, ending);
  // The lock goes with the process, so that whoever waits for it finds the port free too.
  process.once('exit', () => lock.close());
  return true;
}
