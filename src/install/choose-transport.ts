import { execFile } from 'node:child_process';
import { randomBytes, randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { promisify } from 'node:util';
import { GatelogError } from '../event/error.ts';
import { readConnections, type Transport } from '../hosts/connections.ts';
import { type Endpoint, LOOPBACK, readEndpoint } from '../hosts/endpoint.ts';
import type { Host, Scope } from '../hosts/host.ts';
import { ifPossible } from '../system/attempt.ts';
import type { Home } from '../system/home.ts';
import { cleanEnvironment } from '../system/programs.ts';
import { foldersHere } from './connect.ts';
import { programOnPath } from './find-hosts.ts';

/** Below the ports that any system hands to outgoing connections, so that none takes ours by chance. */
const PORTS = [20_000, 32_000] as const;
const ATTEMPTS = 20;
const VERSION_TIMEOUT_MS = 10_000;

/** Without an endpoint, the relay. `declined` says why http was not taken. */
export type Choice = { endpoint?: Endpoint; declined?: string };

async function isFree(port: number): Promise<boolean> {
  const server = createServer().listen(port, LOOPBACK);
  const listened = await once(server, 'listening').catch(() => undefined);
  await once(server.close(), 'close');
  return listened !== undefined;
}

/** The endpoint stays, unless a stranger has its port. That one has been sent the token, so both are replaced. */
async function endpointFor(home: Home, servedPort?: number | null): Promise<Endpoint> {
  const stored = ifPossible(() => readEndpoint(home));
  if (stored && (stored.port === servedPort || (await isFree(stored.port)))) return stored;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const port = randomInt(...PORTS);
    if (await isFree(port)) return { port, token: randomBytes(32).toString('base64url') };
  }
  throw new GatelogError('unavailable', `No port on ${LOOPBACK} can be opened.`, 'Use --transport relay.');
}

async function versionOf({ profile }: Host): Promise<string | undefined> {
  const program = programOnPath(profile.program);
  const options = { env: cleanEnvironment(), timeout: VERSION_TIMEOUT_MS };
  const printed = program
    ? await promisify(execFile)(program, ['--version'], options).catch(() => undefined)
    : undefined;
  return /\d+\.\d+\.\d+/.exec(printed?.stdout ?? '')?.[0];
}

/** With none asked for, a connection keeps the transport that it has. `servedPort` is one that the daemon holds. */
export async function chooseTransport(
  home: Home,
  { host, scope, transport }: { host: Host; scope: Scope; transport?: Transport },
  servedPort?: number | null,
  platform = process.platform,
): Promise<Choice> {
  const { http, settingsFile } = await host.setup();
  const earlier = readConnections(home).find(({ file }) => file === settingsFile(scope, foldersHere()));
  if ((transport ?? earlier?.transport) !== 'http') return {};
  if (!http) return { declined: `${host.title} has no http hooks` };
  if (platform === 'win32') return { declined: 'no daemon runs on Windows' };
  const endpoint = await endpointFor(home, servedPort);
  const [obstacle] = http.obstacles(foldersHere(), endpoint);
  if (obstacle) return { declined: obstacle };
  const version = await versionOf(host);
  if (!version || version.localeCompare(http.since, 'en', { numeric: true }) >= 0) return { endpoint };
  const risk = 'may let a call run unchecked while the daemon is down';
  return { declined: `${host.title} ${version} is older than version ${http.since}, and ${risk}` };
}
