// Starts, finds and stops the console's server. It is a process of its own, so that no query delays a hook.
import { spawn } from 'node:child_process';
import { within } from '../../daemon/control.ts';
import { isHeld } from '../../daemon/lock.ts';
import { GatelogError } from '../../event/error.ts';
import { ifPossible } from '../../system/attempt.ts';
import { BUILD } from '../../system/build.ts';
import type { Home } from '../../system/home.ts';
import { cleanEnvironment } from '../../system/programs.ts';
import { readStored } from '../../system/stored.ts';
import { consoleFile } from './files.ts';
import { Tokens } from './tokens.ts';

const PATIENCE_MS = 15_000;
/** Where the hosts keep their settings and transcripts. */
const HOST_FOLDERS = ['CLAUDE_CONFIG_DIR', 'CODEX_HOME', 'GEMINI_CLI_HOME'];

/** The port outlasts the server, so that addresses, cookies and leave to notify stay good. */
export interface ServerInfo {
  port: number;
  /** Only while it listens. */
  pid?: number;
  build?: string;
}

export const lastServer = (home: Home): ServerInfo | undefined =>
  ifPossible(() => readStored(consoleFile(home, 'server')));

const isRunning = (home: Home): boolean => isHeld(consoleFile(home, 'lock'));

/** A killed server leaves its pid behind, which the next one replaces a moment after it takes the lock. */
function runningServer(home: Home): ServerInfo | undefined {
  const info = isRunning(home) ? lastServer(home) : undefined;
  const { pid } = info ?? {};
  return pid !== undefined && ifPossible(() => process.kill(pid, 0)) ? info : undefined;
}

/** Says whether one ran. */
export async function stopConsole(home: Home): Promise<boolean> {
  await within(PATIENCE_MS, () => !isRunning(home) || runningServer(home) !== undefined);
  const pid = runningServer(home)?.pid;
  if (pid === undefined) return false;
  for (const signal of ['SIGTERM', 'SIGKILL']) {
    ifPossible(() => process.kill(pid, signal));
    if (await within(PATIENCE_MS / 3, () => !isRunning(home))) break;
  }
  return true;
}

/** A one-time link, to a server that this starts if need be. */
export async function consoleLink(home: Home, port?: number): Promise<string> {
  const running = runningServer(home);
  if (running && (running.build !== BUILD || (port ?? running.port) !== running.port)) await stopConsole(home);
  let failed = false;
  if (!runningServer(home)) {
    const args = ['console', '--foreground', '--home', home.folder, ...(port ? ['--port', String(port)] : [])];
    const env = { ...cleanEnvironment(), ...Object.fromEntries(HOST_FOLDERS.map((name) => [name, process.env[name]])) };
    const options = { env, detached: true, stdio: 'ignore', windowsHide: true } as const;
    const child = spawn(process.execPath, [process.argv[1] as string, ...args], options);
    child.on('exit', (status) => (failed = status !== 0)).unref();
  }
  await within(PATIENCE_MS, () => failed || runningServer(home) !== undefined);
  const server = runningServer(home);
  if (server) return `http://localhost:${server.port}/enter?token=${new Tokens(home, 'links').issue()}`;
  const hint = `Run \`gatelog console --foreground${port ? ` --port ${port}` : ''}\` to see why.`;
  throw new GatelogError('unavailable', "The console's server did not start.", hint);
}
