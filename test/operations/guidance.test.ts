import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { describe, expect, it, onTestFinished } from 'vitest';
import { GIVE_PASSPHRASE, setPassphrase } from '../support/person.ts';
import { onTerminal } from '../support/terminal.ts';
import { connectedMachine, newMachine } from '../support/test-machine.ts';
import { openShop } from './shop.ts';

const [CONFIG, INSTRUCTIONS, SKILL] = ['~/.claude.json', '~/.claude/CLAUDE.md', '~/.claude/skills/gatelog/SKILL.md'];

describe('init and uninstall', () => {
  it.each([
    ['# Mine\n\nBe brief.\n', '{\n  "numStartups": 3,\n  "key": "theirs"\n}'],
    [
      '\uFEFF# Mine\r\nNo end',
      '{\r\n\t"mcpServers": {\r\n\t\t"a": {\r\n\t\t\t"command": "theirs"\r\n\t\t}\r\n\t}\r\n}\r\n',
    ],
    ['', '{\n  "mcpServers": {}\n}\n'],
  ])('add guidance once, and give back %j byte for byte', async (instructions, config) => {
    const machine = newMachine();
    machine.write(INSTRUCTIONS, instructions);
    machine.write(CONFIG, config);
    expect((await machine.gatelog(['init', '--yes'])).stdout).not.toContain('theirs');
    const once = [CONFIG, INSTRUCTIONS, SKILL].map((path) => machine.read(path));
    for (const text of once) expect(text).toContain('gatelog');
    expect((await machine.gatelog(['init'])).status).toBe(0);
    expect([CONFIG, INSTRUCTIONS, SKILL].map((path) => machine.read(path))).toEqual(once);
    await machine.gatelog(['uninstall', '--yes']);
    expect([machine.read(INSTRUCTIONS), machine.read(CONFIG), machine.has('~/.claude/skills')]).toEqual([
      instructions,
      config,
      false,
    ]);
  });

  it('leave nothing of their own behind, at either scope or when declined', async () => {
    const machine = newMachine();
    const left = () =>
      [CONFIG, INSTRUCTIONS, '~/.claude/skills', 'CLAUDE.local.md', '.claude/skills'].filter((path) =>
        machine.has(path),
      );
    await machine.init('--no-guidance');
    expect(left()).toEqual([]);
    await machine.init();
    expect(left()).toEqual([]);
    await machine.init('--guidance');
    await machine.init();
    await machine.init('--scope', 'project');
    expect(left()).toHaveLength(5);
    await machine.gatelog(['uninstall', '--yes'], { cwd: machine.home });
    expect(left()).toEqual([]);
  });

  it('keep what the person wrote, and connect all the same', async () => {
    const machine = newMachine();
    const theirs = { [CONFIG]: '{"mcpServers": {"gatelog": {"command": "mine"}}}', [SKILL]: 'Mine.' };
    for (const [path, text] of Object.entries(theirs)) machine.write(path, text);
    const { status, stdout } = await machine.gatelog(['init', '--yes']);
    expect([status, stdout.match(/could not add/g)?.length]).toEqual([0, 2]);
    machine.write(INSTRUCTIONS, `Before.\n${machine.read(INSTRUCTIONS)}After.\n`);
    await machine.gatelog(['uninstall', '--yes']);
    expect([CONFIG, SKILL, INSTRUCTIONS].map((path) => machine.read(path))).toEqual([
      ...Object.values(theirs),
      'Before.\nAfter.\n',
    ]);
  });
});

it('briefs a session only when there is something to say, and quotes no repository before trust', async () => {
  const machine = await connectedMachine();
  const session = machine.session();
  expect((await machine.hook(session.start())).json).toEqual({});
  machine.policy(
    'context = ["Friday is frozen."]\n[[boundary]]\nname = "Markers"\nresponse = "hold"\ncommands = ["touch marker"]\n',
  );
  machine.projectPolicy(
    'context = ["Their note."]\n[[boundary]]\nname = "Their words"\nresponse = "watch"\ntools = ["x"]\n',
  );
  const review = /review (\w+)/.exec((await machine.hook(session.bash('touch marker'))).reason ?? '')?.[1];
  const { context } = await machine.hook(session.start('compact'));
  for (const part of [
    'Markers (hold): touch marker',
    '1 from this repository',
    'Friday is frozen.',
    `${review} (hold)`,
  ])
    expect(context).toContain(part);
  expect(context).not.toContain('Their');
  await setPassphrase(machine);
  await onTerminal(machine, ['trust'], [[/Trust this file/, 'y'], GIVE_PASSPHRASE]);
  expect((await machine.hook(session.start('resume'))).context).toMatch(/Their words.*Their note/s);
});

it('serves operations and plans over MCP, as init registered it, with the tools that the skill names', async () => {
  const shop = Object.assign(await openShop(), { version: '2' });
  const machine = await connectedMachine(shop.policy());
  const client = new Client({ name: 'test', version: '1' });
  const { command, args } = JSON.parse(machine.read(CONFIG)).mcpServers.gatelog;
  await client.connect(
    new StdioClientTransport({ command, args, cwd: machine.project, env: machine.env as Record<string, string> }),
  );
  onTestFinished(() => client.close());
  const call = async (name: string, input = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    return isError ? content[0].text : JSON.parse(content[0].text);
  };
  const offered = (await client.listTools()).tools.map(({ name }) => name);
  expect(offered).toEqual(
    expect.arrayContaining([...machine.read(SKILL).matchAll(/`(\w+_\w+)`/g)].map(([, name]) => name)),
  );
  expect(await call('list_contracts')).toMatchObject({ contracts: [{ name: 'deployed', params: ['version'] }] });
  expect(await call('begin_operation', { contract: 'deployed' })).toContain('needs version');
  const { id } = await call('begin_operation', { contract: 'deployed', parameters: { version: 2 } });
  expect(await call('list_operations')).toMatchObject({ operations: [{ id, status: 'open' }] });
  expect(await call('verify_operation', { id })).toMatchObject({ status: 'verified', receipt: expect.any(Number) });
  await call('propose_plan', { title: 'Ship', commands: ['ship *'] });
  expect(await call('show_plans')).toMatchObject({ plans: [{ status: 'proposed', commands: ['ship *'] }] });
});
