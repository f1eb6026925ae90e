import { chmodSync, rmSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { runClaude } from '../support/hosts/claude-code.ts';
import { bash } from '../support/hosts/script.ts';
import type { Machine } from '../support/machine.ts';
import { needs } from '../support/needs.ts';
import { ofType } from '../support/records.ts';
import { connectedMachine, newMachine } from '../support/test-machine.ts';

type Fault = [name: string, cause: (machine: Machine) => unknown, finding: RegExp];

const addSettings = (more: object) => (machine: Machine) =>
  machine.write(machine.settingsFile, { ...machine.settings(), ...more });

const editPreToolUse = (edit: (groups: object[]) => object[]) => (machine: Machine) => {
  const { hooks = {} } = machine.settings();
  addSettings({ hooks: { ...hooks, PreToolUse: edit(hooks.PreToolUse ?? []) } })(machine);
};

const OFF = { disableAllHooks: true };

/** Each makes the real host skip our hook on a Bash call, without a word. */
const SWITCHES: Fault[] = [
  ['disableAllHooks in user settings', addSettings(OFF), /disableAllHooks.*Remove/s],
  [
    'disableAllHooks in the project',
    (m) => m.write('.claude/settings.json', OFF),
    /disableAllHooks in .*project.*Remove/s,
  ],
  ['disableAllHooks in local settings', (m) => m.write('.claude/settings.local.json', OFF), /settings\.local\.json/],
  ['a setting of the wrong type', addSettings({ cleanupPeriodDays: '30' }), /cleanupPeriodDays.*Correct/s],
  ['an unknown permission mode', addSettings({ permissions: { defaultMode: 'yolo' } }), /defaultMode/],
  ['a malformed hook beside ours', editPreToolUse((ours) => [...ours, { hooks: [{ type: 'command' }] }]), /entry 2/],
  ['a comment', (m) => m.write(m.settingsFile, `// mine\n${m.read(m.settingsFile)}`), /line 1.*comment/],
  ['bare mode in the settings', addSettings({ env: { CLAUDE_CODE_SIMPLE: '1' } }), /CLAUDE_CODE_SIMPLE/],
  ['a removed entry', editPreToolUse(() => []), /PreToolUse.*gatelog init/s],
  ['a narrowed entry', editPreToolUse(([ours]) => [{ ...ours, matcher: 'Edit' }]), /PreToolUse.*gatelog init/s],
];

const OTHER_FAULTS: Fault[] = [
  ['an alias with --bare', (m) => m.write('~/.bashrc', "alias claude='claude --bare'\n"), /--bare in .*\.bashrc/],
  [
    'an alias with --safe-mode',
    (m) => m.write('~/.zshrc', 'alias c="claude --safe-mode"\n'),
    /--safe-mode in .*\.zshrc/,
  ],
  ['safe mode in the shell', (m) => Object.assign(m.env, { CLAUDE_CODE_SAFE_MODE: '1' }), /CLAUDE_CODE_SAFE_MODE/],
  [
    'settings that moved',
    (m) => Object.assign(m.env, { CLAUDE_CONFIG_DIR: m.path('~/work') }),
    /work.settings\.json.*gatelog init/s,
  ],
  ['deleted settings', (m) => rmSync(m.settingsFile), /gatelog init/],
  ['a deleted relay', (m) => rmSync(m.path('~/.gatelog/gatelog-relay')), /probe.*gatelog init/s],
  ['a deleted runtime', (m) => rmSync(m.path('~/.gatelog/runtime'), { recursive: true }), /runtime.*gatelog init/s],
  ['a broken policy', (m) => m.policy('\npreset = "loose"\n'), /line 2/],
  ['a home that others can read', (m) => chmodSync(m.gatelogHome, 0o755), /chmod 700/],
];

async function expectFinding(machine: Machine, finding: RegExp): Promise<void> {
  const { status, stdout } = await machine.gatelog(['doctor']);
  expect(stdout).toMatch(finding);
  expect(status).toBe(1);
}

describe('doctor', () => {
  it('sends a probe through the installed hook, and finds nothing wrong after init', async () => {
    const machine = await connectedMachine();
    const { status, stdout } = await machine.gatelog(['doctor']);
    expect(status, stdout).toBe(0);
    expect(stdout).toContain('--bare');
    expect(ofType(await machine.records(), 'doctor.probed')).not.toEqual([]);
  });

  it('says so when nothing is connected', () => expectFinding(newMachine(), /gatelog init/));

  it.each([...SWITCHES, ...OTHER_FAULTS])('finds %s', async (_, cause, finding) => {
    const machine = await connectedMachine();
    await machine.gatelog(['stop']);
    await cause(machine);
    await expectFinding(machine, finding);
  });

  it.each(SWITCHES)('is right that %s switches the hook off in the real host', async (_, cause) => {
    needs('claude');
    const machine = await connectedMachine();
    await cause(machine);
    await runClaude(machine, { script: [bash('touch marker')] });
    expect(machine.has('marker')).toBe(true);
    expect(ofType(await machine.records(), 'tool.requested')).toEqual([]);
  });

  it('finds allowManagedHooksOnly in managed settings', async () => {
    const machine = await connectedMachine();
    const managed = machine.write('~/managed.json', { allowManagedHooksOnly: true });
    // Only this process sees the file in /etc.
    const view = [
      '--dev-bind',
      '/',
      '/',
      '--tmpfs',
      '/etc',
      '--ro-bind',
      managed,
      '/etc/claude-code/managed-settings.json',
    ];
    const { status, stdout } = await machine.run(needs('bwrap'), [...view, process.execPath, machine.cli, 'doctor']);
    expect(stdout).toMatch(/allowManagedHooksOnly.*administrator/s);
    expect(status).toBe(1);
  });

  it('accepts what the host accepts', async () => {
    const machine = await connectedMachine();
    addSettings({ futureSetting: 1, env: { PORT: 3000 } })(machine);
    machine.write('.claude/settings.json', OFF);
    machine.write('.claude/settings.local.json', { disableAllHooks: false });
    machine.write('~/.bashrc', '# alias claude="claude --bare"\n');
    const { status, stdout } = await machine.gatelog(['doctor']);
    expect(status, stdout).toBe(0);
  });
});
