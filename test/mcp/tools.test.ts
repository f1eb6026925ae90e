import { expect, it } from 'vitest';
import { withLedger } from '../../src/ledger/with-ledger.ts';
import { homeAt } from '../../src/system/home.ts';
import { mcpClient } from '../support/mcp-client.ts';
import { connectedMachine } from '../support/test-machine.ts';

async function serving(policy?: string) {
  const machine = await connectedMachine(policy);
  const { client, call } = await mcpClient(machine, ['mcp']);
  const ask = async (name: string, input: object = {}) => {
    const { text } = await call(name, { ...input });
    expect(text.length).toBeLessThan(34_000);
    return JSON.parse(text);
  };
  const pages = async (name: string, input: object = {}) => {
    const all = [await ask(name, input)];
    while (all.at(-1).next !== undefined) all.push(await ask(name, { ...input, cursor: all.at(-1).next }));
    return all;
  };
  return { machine, client, call, ask, pages };
}

it('pages a long session so that its events, its graph and its export add up to the whole', async () => {
  const { machine, pages } = await serving();
  await withLedger(homeAt(machine.gatelogHome), (ledger) => {
    for (let call = 0; call < 120; call++) {
      ledger.note(
        { type: 'tool.requested', fields: { tool: 'Bash', class: 'shell', call: `c${call}` } },
        { session: 'long' },
      );
      ledger.note({ type: 'session.started' }, { session: `other-${call}` });
    }
  });
  const [whole] = await machine.json<{ events: { seq: number }[]; graph: object }>('show', 'long');
  const seqs = whole?.events.map(({ seq }) => seq);

  const read = await pages('get_session', { sessionId: 'lo' });
  expect(read.length).toBeGreaterThan(1);
  expect(read.flatMap(({ events }) => events).map(({ seq }) => seq)).toEqual(seqs);
  expect({ nodes: read.flatMap(({ graph }) => graph.nodes), edges: read.flatMap(({ graph }) => graph.edges) }).toEqual(
    whole?.graph,
  );

  const exported = (await pages('export_session', { sessionId: 'long' })).map(({ bundle }) => bundle);
  expect(exported.flatMap(({ records }) => records).map(({ seq }) => seq)).toEqual(seqs);
  expect(exported[0].scope).toEqual({ kind: 'records' });
  const [{ bundle: short }] = await pages('export_session', { sessionId: 'other-0' });
  expect(short.scope).toEqual({ kind: 'session', session: 'other-0' });
  for (const bundle of [exported[1], short]) {
    expect(await machine.gatelog(['verify', machine.write('bundle.json', bundle), '--key', bundle.key])).toMatchObject({
      status: 0,
    });
  }

  const listed = (await pages('list_sessions')).flatMap(({ sessions }) => sessions);
  expect(new Set(listed.map(({ session }) => session)).size).toBe(121);
  expect((await pages('list_sessions', { day: listed[0].started.slice(0, 10) }))[0].sessions).not.toEqual([]);
  for (const day of ['2001-01-01', '2999-01-01'])
    expect(await pages('list_sessions', { day })).toEqual([{ sessions: [] }]);
});

it('checks a call as the command line does, and offers nothing that only a person may do', async () => {
  const { machine, client, call, ask } = await serving(
    '[[boundary]]\nname = "Markers"\nresponse = "hold"\ncommands = ["touch marker"]\nfiles = ["*.lock"]',
  );
  const before = await machine.records();
  const { decision, rules, effects } = JSON.parse((await machine.gatelog(['check', 'touch marker', '--json'])).stdout);
  expect(decision).toBe('hold');
  expect(await ask('check_call', { command: 'touch marker' })).toMatchObject({ decision, rules, effects });
  expect(await ask('check_call', { tool: 'Write', input: { file_path: 'a.lock' } })).toMatchObject({
    decision: 'hold',
  });
  expect(await ask('check_call', { command: 'ls' })).toMatchObject({ decision: 'pass' });
  expect(await machine.records()).toEqual(before);
  expect(machine.has('marker')).toBe(false);

  expect(await call('check_call', { tool: 'Write' })).toMatchObject({ isError: true });
  expect(await call('list_sessions', { day: '2027-02-30' })).toMatchObject({ isError: true });
  expect(await call('get_session', { sessionId: 'none' })).toEqual({
    isError: true,
    text: expect.stringContaining('list_sessions'),
  });
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name).join()).not.toMatch(/approve|trust|confirm/);
});
