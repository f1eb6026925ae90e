import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runClaude } from '../support/hosts/claude-code.ts';
import { machineWith } from '../support/hosts/real-hosts.ts';
import { bash } from '../support/hosts/script.ts';
import type { Machine } from '../support/machine.ts';
import { CHECKOUT } from '../support/paths.ts';
import { WALL } from '../support/policies.ts';
import { outputOf } from '../support/process.ts';
import { ofType } from '../support/records.ts';

const SCRIPT = [bash('touch walled'), bash('true')];
const ONCE = ['session.started', 'prompt.submitted', 'wall', 'pass', 'tool.completed', 'reply.finished'];

const claude = async (machine: Machine, ...args: string[]) =>
  outputOf(
    await machine.run('claude', args, { env: { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' } }),
    args.join(' '),
  );

/** A machine with the package's files installed as a plugin, from a local marketplace. */
async function withPlugin(): Promise<Machine> {
  const machine = machineWith('claude', "it's my home");
  const folder = machine.path('~/package');
  for (const name of ['package.json', 'README.md', ...JSON.parse(machine.read(join(CHECKOUT, 'package.json'))).files])
    cpSync(join(CHECKOUT, name), join(folder, name), { recursive: true });
  for (const path of [folder, join(folder, '.claude-plugin/plugin.json')])
    expect(await claude(machine, 'plugin', 'validate', path)).toMatch(/Validation passed\s*$/);
  await claude(machine, 'plugin', 'marketplace', 'add', folder);
  await claude(machine, 'plugin', 'install', 'gatelog@gatelog');
  return machine;
}

async function playsOnce(machine: Machine, settings?: object) {
  machine.policy(WALL);
  const run = await runClaude(machine, { script: SCRIPT, settings });
  const records = (await machine.records('--session', run.session)).filter(({ type }) =>
    /^(session\.st|prompt|reply|gap|tool\.(req|comp))/.test(type),
  );
  expect(records.map(({ type, decision }) => decision ?? type)).toEqual(ONCE);
  expect(machine.has('walled')).toBe(false);
  return run;
}

describe('the plugin', () => {
  test('sets the home up with no init, and brings its server and skill', async () => {
    const machine = await withPlugin();
    const { events } = await playsOnce(machine);
    expect(events.find(({ subtype }) => subtype === 'init')).toMatchObject({
      mcp_servers: [{ name: 'plugin:gatelog:gatelog', status: 'connected' }],
      skills: expect.arrayContaining(['gatelog:gatelog']),
    });
    expect(await machine.gatelog(['doctor'])).toMatchObject({ status: 0 });
    expect((await machine.gatelog(['uninstall', '--yes'])).stdout).toContain('claude plugin uninstall');
  });

  test('stores an event once beside the settings hooks, and guards when those are broken or gone', async () => {
    const machine = await withPlugin();
    for (const transport of ['http', 'relay']) {
      await machine.init('--transport', transport);
      await playsOnce(machine);
    }
    const { enabledPlugins, extraKnownMarketplaces } = machine.settings();
    machine.write(machine.settingsFile, { ...machine.settings(), model: 1 });
    await playsOnce(machine, { enabledPlugins, extraKnownMarketplaces });
    machine.write(machine.settingsFile, { enabledPlugins, extraKnownMarketplaces });
    rmSync(machine.path('~/.gatelog/gatelog-relay'));
    await playsOnce(machine);
  });
});

describe('managed settings', () => {
  const printed = async (machine: Machine, preset: string) =>
    JSON.parse((await machine.gatelog(['init', '--scope', 'managed', '--print', '--preset', preset])).stdout);

  test('are only printed, set the home up, and tighten its preset but never loosen it', async () => {
    const machine = machineWith('claude', "it's my home");
    expect((await machine.gatelog(['init', '--scope', 'managed', '--yes'])).status).toBe(2);
    const [observe, balanced] = [await printed(machine, 'observe'), await printed(machine, 'balanced')];
    expect(machine.has('~/.gatelog')).toBe(false);
    const presets = [];
    for (const settings of [observe, balanced, observe]) {
      await runClaude(machine, { script: [bash('true')], settings });
      presets.push(/^preset = "(\w+)"/m.exec(machine.read('~/.gatelog/policy.toml'))?.[1]);
    }
    expect(presets).toEqual(['observe', 'balanced', 'balanced']);
    expect(ofType(await machine.records(), 'tool.completed')).toHaveLength(3);
    await machine.init();
    await playsOnce(machine, balanced);
  });
});
