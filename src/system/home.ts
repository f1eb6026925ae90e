import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** The socket is always named from inside the home, since a socket's path may have only about 100 bytes. */
export const SOCKET_NAME = 'daemon.sock';

const ENTRIES = {
  policy: 'policy.toml',
  /** The last good text of each policy file, and what was trusted. */
  policies: 'policies',
  /** Present while `on_failure = "open"`: the relay must know when nothing else can run. */
  failOpen: 'fail-open',
  ledger: 'ledger.db',
  key: 'key.json',
  checkpoint: 'checkpoint',
  spool: 'spool',
  archive: 'archive',
  /** Where anchors were sent, and how that went. */
  anchors: 'anchors',
  passphrase: 'passphrase.json',
  credentials: 'credentials.json',
  /** On a team's device: its server, key and signed policy, and how far the server has the log. */
  team: 'team.json',
  teamCursor: 'team-cursor.json',
  guidance: 'guidance.json',
  connections: 'connections.json',
  /** What the console's server keeps: its address, and hashes of links and cookies. */
  console: 'console',
  backups: 'backups',
  runtime: 'runtime',
  /** A stable path to the installed runtime. */
  entry: 'gatelog.cjs',
  launcher: 'gatelog',
  relay: 'gatelog-relay',
  relayClient: 'gatelog-relay.pl',
  /** The port and token of http hooks. */
  endpoint: 'endpoint.json',
  setUpLock: 'set-up.lock',
  socket: SOCKET_NAME,
  daemonLock: 'daemon.lock',
  daemonInfo: 'daemon.json',
  daemonStarting: 'daemon.starting',
} as const;

/** Gatelog's folder, and the path of each thing in it. */
export type Home = { readonly folder: string } & { readonly [Name in keyof typeof ENTRIES]: string };

export function homeAt(given: string = join(homedir(), '.gatelog')): Home {
  const folder = resolve(given);
  const paths = Object.entries(ENTRIES).map(([name, entry]) => [name, join(folder, entry)]);
  return { folder, ...Object.fromEntries(paths) };
}
