import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, GatelogError } from '../../event/error.ts';
import type { Home } from '../../system/home.ts';
import type { Expected } from './expected.ts';
import { FromClient } from './from-client.ts';
import { FromServer } from './from-server.ts';
import { linesOf } from './lines.ts';
import { type Line, readLine } from './messages.ts';
import { type Target, Witness } from './witness.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGUSR2'] as const;
/** After a signal, how long the server's last words may take. A process that it left behind can hold its output open. */
const LAST_WORDS_MS = 500;

type Server = ChildProcessByStdio<Writable, Readable, null>;

/** How the server ended. */
export type Exit = [status: number | null, signal: NodeJS.Signals | null];

async function start([program = '', ...args]: string[]): Promise<Server> {
  const server = spawn(program, args, { stdio: ['pipe', 'pipe', 'inherit'] });
  // A server that leaves without reading has its say through its exit status.
  server.stdin.on('error', () => undefined);
  await once(server, 'spawn').catch((cause) => {
    const message = `The server "${program}" cannot be started (${codeOf(cause)}).`;
    throw new GatelogError('not-found', message, 'Check the command after --.', { cause });
  });
  return server;
}

async function pump(from: Readable, to: { take(line: Line): Promise<void> }): Promise<void> {
  for await (const bytes of linesOf(from)) await to.take(readLine(bytes));
}

/** Stands between the client on this process's standard streams and a server, for as long as the server lasts. */
export async function proxy(home: Home, target: Target): Promise<Exit> {
  const server = await start(target.command);
  const exited = once(server, 'exit') as Promise<Exit>;
  const signalled = new Promise<void>((resolve) => {
    const pass = (signal: NodeJS.Signals): void => resolve(void server.kill(signal));
    for (const signal of SIGNALS) process.on(signal, pass);
  });
  const witness = new Witness(home, target);
  const expected: Expected = { answers: new Map(), tasks: new Map() };
  const fromClient = new FromClient(witness, expected, { server: server.stdin, client: process.stdout });
  const fromServer = new FromServer(witness, expected, process.stdout);

  const answering = pump(server.stdout, fromServer).then(() => exited);
  const asking = pump(process.stdin, fromClient).then(async () => {
    await fromClient.close();
    server.stdin.end();
    return answering;
  });
  const stopped = Promise.all([signalled, exited]).then(() => sleep(LAST_WORDS_MS));
  try {
    await Promise.race([asking, answering, stopped]);
    return await exited;
  } finally {
    server.kill();
    await fromClient.close();
    await fromServer.close();
    await witness.finish();
  }
}
