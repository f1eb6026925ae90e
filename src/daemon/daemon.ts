import { once } from 'node:events';
import { chmodSync, existsSync, rmSync, watch } from 'node:fs';
import { createServer, type RequestListener, type Server } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { Engine } from '../engine/engine.ts';
import type { Event } from '../event/event.ts';
import { readEndpoint } from '../hosts/endpoint.ts';
import { hookSettings } from '../hosts/registry.ts';
import { ifPossible } from '../system/attempt.ts';
import { isThisBoot, thisBoot } from '../system/boot.ts';
import { BUILD } from '../system/build.ts';
import { PRIVATE_FILE } from '../system/files.ts';
import { type Home, SOCKET_NAME } from '../system/home.ts';
import { writeStored } from '../system/stored.ts';
import { teamLink } from '../team/device/link.ts';
import { SIGN_SIGNAL } from './control.ts';
import { HttpDoor } from './http-door.ts';
import { httpTrouble } from './http-trouble.ts';
import { type DaemonInfo, lastDaemon } from './lock.ts';
import { route } from './routes.ts';
import { takeOver } from './take-over.ts';
import { Upkeep } from './upkeep.ts';

/** Both are below the relay's deadline. An event that is cut off is delivered again, in-process. */
const LEDGER_WAIT_MS = 3000;
const DRAIN_MS = 2000;

/** Records that were not yet synced may have gone down with the machine, and http hooks have no other way in. */
function sealUncleanEnd(engine: Engine, last?: DaemonInfo): void {
  if (!last) return;
  const cause = isThisBoot(last.boot) ? last.port && 'http-unreachable' : 'unclean-shutdown';
  if (cause) engine.keeper.sealGap(cause);
}

async function listen(home: Home, listener: RequestListener): Promise<Server> {
  const server = createServer(listener);
  rmSync(home.socket, { force: true });
  await once(server.listen(SOCKET_NAME), 'listening');
  chmodSync(home.socket, PRIVATE_FILE);
  return server;
}

async function serve(home: Home, ending: AbortController, idleMs: number): Promise<void> {
  const engine = new Engine(home, { hookSettings, waitMs: LEDGER_WAIT_MS, team: teamLink(home) });
  const upkeep = new Upkeep(engine);
  const endpoint = ifPossible(() => readEndpoint(home));
  // An http hook cannot start a daemon, and on a team's device the policy must be fresh when the next call comes.
  const stays = (): boolean => endpoint !== undefined || existsSync(home.team);
  const idle: NodeJS.Timeout = setTimeout(() => (stays() ? idle.refresh() : ending.abort()), idleMs);
  const afterRequest = (): void => {
    idle.refresh();
    upkeep.afterEvent();
  };
  process.on(SIGN_SIGNAL, afterRequest);
  sealUncleanEnd(engine, lastDaemon(home));
  const info: DaemonInfo = { pid: process.pid, build: BUILD, started: new Date().toISOString(), boot: thisBoot() };
  const door = endpoint && new HttpDoor(engine, endpoint, afterRequest);
  const openDoor = async (): Promise<boolean> => {
    const port = (await door?.open()) ? endpoint?.port : null;
    if (port !== info.port) writeStored(home.daemonInfo, Object.assign(info, { port }));
    return port !== null;
  };
  await openDoor();
  const trouble = endpoint && ((event: Event) => httpTrouble(home, endpoint, event, openDoor));
  const server = await listen(
    home,
    (request, response) => void route(engine, request, response, trouble).then(afterRequest),
  );
  rmSync(home.daemonStarting, { force: true });
  upkeep.afterEvent();
  // A daemon whose home was deleted can be neither reached nor stopped.
  ifPossible(() => watch(home.daemonLock, () => existsSync(home.daemonLock) || process.exit()));

  if (!ending.signal.aborted) await once(ending.signal, 'abort');
  await Promise.race([Promise.all([once(server.close(), 'close'), door?.close()]), sleep(DRAIN_MS)]);
  process.off(SIGN_SIGNAL, afterRequest);
  await upkeep.finish();
  rmSync(home.daemonInfo, { force: true });
}

/** Serves the home's socket until it is idle or told to stop, unless a healthy daemon does already. */
export async function runDaemon(home: Home, idleMs: number): Promise<void> {
  process.title = 'gatelog-daemon';
  // Events come too seldom for V8 to compile their code by itself. This takes a tenth off each.
  setFlagsFromString('--always-sparkplug');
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
