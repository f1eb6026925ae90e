import { expect, it } from 'vitest';
import { runClaude } from '../support/hosts/claude-code.ts';
import { bash } from '../support/hosts/script.ts';
import { needs } from '../support/needs.ts';
import { GIVE_PASSPHRASE, setPassphrase } from '../support/person.ts';
import { onTerminal } from '../support/terminal.ts';
import { connectedMachine, newMachine } from '../support/test-machine.ts';
import { openShop } from './shop.ts';

const allowedTools = ['Bash', 'mcp__gatelog'];

it.each(['user', 'project'])(
  'loads the guidance of %s scope, and verifies at Stop what the MCP server began',
  async (scope) => {
    needs('claude');
    const [shop, machine] = [await openShop(), newMachine()];
    await machine.init('--scope', scope);
    machine.policy(shop.policy());
    const run = await runClaude(machine, {
      allowedTools,
      script: [
        { name: 'mcp__gatelog__begin_operation', input: { contract: 'deployed', parameters: { version: '2' } } },
        'Version 2 is live.',
        () => {
          shop.version = '2';
          return 'Version 2 is live now.';
        },
      ],
    });
    const started = run.events.find(({ subtype }) => subtype === 'init');
    expect(started).toMatchObject({
      mcp_servers: [{ name: 'gatelog', status: 'connected' }],
      skills: expect.arrayContaining(['gatelog']),
    });
    expect(JSON.stringify(run.exchanges[0])).toMatch(/## Gatelog/);
    expect(JSON.stringify(run.exchanges[0])).toContain('deployed(version)');
    expect(run.received[2]).toContain('is contradicted');
    expect(await machine.json('outcome', 'list')).toMatchObject([{ status: 'verified', session: run.session }]);
    expect((await machine.gatelog(['gate'])).status).toBe(0);

    await machine.gatelog(['uninstall', '--yes']);
    expect(machine.read('~/.claude.json')).not.toContain('gatelog');
  },
);

it('tells the agent of a triggered operation, and holds it to a plan that it proposed', async () => {
  needs('claude');
  const shop = Object.assign(await openShop(), { version: '2' });
  const machine = await connectedMachine(shop.policy());
  machine.program('ship', 'true');
  await setPassphrase(machine);
  const run = await runClaude(machine, {
    allowedTools,
    script: [
      { name: 'mcp__gatelog__propose_plan', input: { title: 'Ship 2', commands: ['ship 2'] } },
      async () => {
        await onTerminal(machine, ['plan', 'confirm'], [GIVE_PASSPHRASE]);
        return bash('touch marker');
      },
      bash('ship 2'),
    ],
  });
  expect([run.results[1]?.text, machine.has('marker')]).toEqual([expect.stringContaining('plan.outside'), false]);
  expect(run.received[3]).toMatch(/gatelog outcome verify op_/);
  expect(await machine.json('plan', 'show')).toMatchObject([{ status: 'active', session: run.session }]);
  expect(await machine.json('outcome', 'list')).toMatchObject([{ status: 'verified' }]);
});
