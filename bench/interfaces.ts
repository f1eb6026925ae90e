// What a person or a program waits for at each way in, on a usual input and on one ten times its size.
// The console and its REST API, the team server and the real host have suites of their own.
import { startDaemon } from '../test/support/daemon.ts';
import { Machine } from '../test/support/machine.ts';
import { mcpClient } from '../test/support/mcp-client.ts';
import { mcpServer } from '../test/support/mcp-server.ts';
import { outputOf } from '../test/support/process.ts';
import { DaemonClient } from './daemon-client.ts';
import { median, timeEach } from './statistics.ts';
import { printTable } from './table.ts';
import { callEvents, sampleCommand, sampleText } from './workload.ts';

const SCALES = [1, 10];
const SESSION_CALLS = 100;
const RUNS = 7;

type Use = (run: number) => Promise<unknown>;

async function recordSession(machine: Machine, calls: number): Promise<string> {
  const [client, session] = [new DaemonClient(machine), machine.session()];
  const events = Array.from({ length: calls }, (_, call) => callEvents(session, call)).flat();
  for (const event of [session.start(), session.prompt('Tidy up.'), ...events, session.stop()])
    await client.deliver(event);
  client.close();
  return session.id;
}

async function usesOn(machine: Machine, scale: number): Promise<Record<string, Use>> {
  await machine.init();
  await startDaemon(machine);
  const sessionId = await recordSession(machine, SESSION_CALLS * scale);
  const live = machine.session();
  const cli = async (...args: string[]) => outputOf(await machine.gatelog(args), args.join(' '));
  const { command, args } = mcpServer();
  const [own, proxy] = [await mcpClient(machine, ['mcp']), await mcpClient(machine, ['proxy', '--', command, ...args])];
  const tool = async (client: typeof own, name: string, input: Record<string, unknown>) => {
    const { isError, text } = await client.call(name, input);
    if (isError) throw new Error(`${name} failed: ${text}`);
  };
  return {
    'relay, a Pre event': (run) => machine.hook(callEvents(live, run, scale)[0]),
    'relay, a Post event': (run) => machine.hook(callEvents(live, run, scale)[1]),
    'gatelog check': (run) => cli('check', sampleCommand(run, scale)),
    'gatelog scan': (run) => cli('scan', machine.write('page.txt', sampleText(run, scale))),
    'gatelog log': () => cli('log', '--session', sessionId),
    'gatelog sessions': () => cli('sessions'),
    'gatelog show': () => cli('show', sessionId),
    'gatelog verify': () => cli('verify'),
    'gatelog export': () => cli('export', '--session', sessionId, '-o', 'bundle.json'),
    'gatelog verify FILE': () => cli('verify', 'bundle.json'),
    'gatelog gate': () => cli('gate'),
    'MCP list_sessions': () => tool(own, 'list_sessions', {}),
    'MCP get_session': () => tool(own, 'get_session', { sessionId }),
    'MCP export_session': () => tool(own, 'export_session', { sessionId }),
    'MCP check_call': (run) => tool(own, 'check_call', { command: sampleCommand(run, scale) }),
    'proxy, a call and its result': (run) => tool(proxy, 'echo', { text: sampleText(run, scale) }),
  };
}

export async function bench(): Promise<boolean> {
  const times = new Map<string, number[]>();
  for (const scale of SCALES) {
    const machine = new Machine();
    try {
      for (const [name, use] of Object.entries(await usesOn(machine, scale))) {
        times.set(name, [...(times.get(name) ?? []), median(await timeEach(RUNS, use))]);
      }
    } finally {
      await machine.dispose();
    }
  }
  console.log(`Usual: a command of one line, 4 KB of output, a session of ${SESSION_CALLS} calls`);
  const rows = [...times].map(([name, [usual = 0, large = 0]]) => [name, usual, large, large / usual] as const);
  printTable(
    ['Use', 'usual ms', 'ten times ms', 'ratio'],
    rows.map((row) => [...row]),
  );
  // Cost may grow no faster than the job.
  return rows.every(([, , , ratio]) => ratio <= 10);
}
