import { once } from 'node:events';
import { chmodSync, existsSync, rmSync, watch } from 'node:fs';
import { createServer, type Server } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { Engine } from '../engine/engine.ts';
import { hookSettings } from '../hosts/registry.ts';
import { ifPossible } from '../system/attempt.ts';
import { isThisBoot, thisBoot } from '../system/boot.ts';
import { BUILD } from '../system/build.ts';
import { PRIVATE_FILE } from '../system/files.ts';
import { type Home, SOCKET_NAME } from '../system/home.ts';
import { writeStored } from '../system/stored.ts';
import { teamLink } from '../team/device/link.ts';
import { type DaemonInfo, lastDaemon } from './lock.ts';
import { route } from './routes.ts';
import { takeOver } from './take-over.ts';
import { Upkeep } from './upkeep.ts';

/** Both are below the relay's deadline. An event that is cut off is delivered again, in-process. */
const LEDGER_WAIT_MS = 3000;
const DRAIN_MS = 2000;

/** Records that were acknowledged but not yet synced may have gone down with the machine. */
function sealUncleanShutdown(engine: Engine, last?: DaemonInfo): void {
  if (last && !isThisBoot(last.boot))
    engine.keeper.ready().note({ type: 'gap', fields: { cause: 'unclean-shutdown' } });
}

async function listen(home: Home, engine: Engine, afterRequest: () => void): Promise<Server> {
  const server = createServer((request, response) => void route(engine, request, response).then(afterRequest));
  rmSync(home.socket, { force: true });
  await once(server.listen(SOCKET_NAME), 'listening');
  chmodSync(home.socket, PRIVATE_FILE);
  return server;
}

async function serve(home: Home, ending: AbortController, idleMs: number): Promise<void> {
  const engine = new Engine(home, { hookSettings, waitMs: LEDGER_WAIT_MS, team: teamLink(home) });
  const upkeep = new Upkeep(engine);
  // On a team's device it stays, so that the policy is fresh when the next call comes.
  const idle: NodeJS.Timeout = setTimeout(() => (existsSync(home.team) ? idle.refresh() : ending.abort()), idleMs);
  sealUncleanShutdown(engine, lastDaemon(home));
  const info: DaemonInfo = { pid: process.pid, build: BUILD, started: new Date().toISOString(), boot: thisBoot() };
  writeStored(home.daemonInfo, info);
  const server = await listen(home, engine, () => {
    idle.refresh();
    upkeep.afterEvent();
  });
  rmSync(home.daemonStarting, { force: true });
  upkeep.afterEvent();
  // A daemon whose home was deleted can be neither reached nor stopped.
  ifPossible(() => watch(home.daemonLock, () => existsSync(home.daemonLock) || process.exit()));

  if (!ending.signal.aborted) await once(ending.signal, 'abort');
  await Promise.race([once(server.close(), 'close'), sleep(DRAIN_MS)]);
  await upkeep.finish();
  rmSync(home.daemonInfo, { force: true });
}

/** Serves the home's socket until it is idle or told to stop, unless a healthy daemon does already. */
export async function runDaemon(home: Home, idleMs: number): Promise<void> {
  process.title = 'gatelog-daemon';
  process.umask(0o077);
  process.chdir(home.folder);
  const ending = new AbortController();
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => ending.abort());
  const lock = await takeOver(home);
  try {
    if (lock) await serve(home, ending, idleMs);
  } finally {
    rmSync(home.daemonStarting, { force: true });
    lock?.close();
  }
}
