import { chmodSync, lstatSync, mkdirSync, statSync, symlinkSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { filesUnder } from '../support/at-rest.ts';
import { startDaemon } from '../support/daemon.ts';
import { expectGuarding } from '../support/expectations.ts';
import { installedEntry } from '../support/installed-hook.ts';
import { WALL } from '../support/policies.ts';
import { connectedMachine, newMachine } from '../support/test-machine.ts';

const SETTINGS = '~/.claude/settings.json';
const theirHook = { matcher: 'Edit', hooks: [{ type: 'command', command: 'prettier --write' }] };
const theirs = {
  model: 'opus',
  env: { GREETING: 'héllo 🌍' },
  permissions: { allow: ['Bash(ls:*)'], deny: ['Read(secrets/**)'] },
  hooks: { PreToolUse: [theirHook], Notification: [theirHook] },
};
const pretty = `${JSON.stringify(theirs, null, 2)}\n`;

describe('init', () => {
  it('connects Claude Code at user scope, with one entry an event, though the host is not there', async () => {
    const machine = await connectedMachine(WALL);
    const hooks = machine.settings().hooks ?? {};
    const needed =
      'SessionStart SessionEnd UserPromptSubmit PreToolUse PreSkillShellCommand PostToolUse PostToolUseFailure PostToolBatch SubagentStart SubagentStop Stop StopFailure PreCompact PostCompact ConfigChange';
    expect(Object.keys(hooks)).toEqual(expect.arrayContaining(needed.split(' ')));
    for (const groups of Object.values(hooks)) expect(groups.flatMap((group) => group.hooks)).toHaveLength(1);
    // A hook there would replace the host's own making of worktrees.
    expect(hooks).not.toHaveProperty('WorktreeCreate');
    expect(installedEntry({ hooks }, 'PreToolUse')?.onFailure).toBe('block');
    expect(installedEntry({ hooks }, 'UserPromptSubmit')?.onFailure).toBeUndefined();
    expect(Object.keys(hooks).filter((event) => installedEntry({ hooks }, event)?.async)).toEqual(['PostToolBatch']);
    await expectGuarding(machine);
  });

  it('names the launcher only where `gatelog` is not on the PATH', async () => {
    const machine = newMachine();
    const env = { PATH: machine.path('../../bin') };
    const said = async () => (await machine.gatelog(['init', '--yes'], { env })).stdout;
    expect(await said()).toContain('Run it as `~/.gatelog/gatelog`');
    machine.program('gatelog', ':');
    expect(await said()).not.toContain('not on your PATH');
  });

  it('keeps other settings and hooks, backs the file up, and changes nothing the second time', async () => {
    const machine = newMachine();
    chmodSync(machine.write(SETTINGS, pretty), 0o640);
    await machine.init();
    const once = machine.read(SETTINGS);
    const settings = JSON.parse(once);
    expect(settings).toMatchObject({ model: 'opus', env: theirs.env, permissions: { allow: ['Bash(ls:*)'] } });
    expect(settings.permissions.deny).toContain('Read(secrets/**)');
    expect([settings.hooks.PreToolUse[0], settings.hooks.Notification[0]]).toEqual([theirHook, theirHook]);
    expect(statSync(machine.settingsFile).mode & 0o777).toBe(0o640);

    await machine.init();
    expect(machine.read(SETTINGS)).toBe(once);
    expect(filesUnder(machine.path('~/.gatelog/backups')).map((path) => machine.read(path))).toEqual([pretty]);
  });

  it.each([
    ['without --yes or a terminal', [], 2, /--yes/],
    ['with --print', ['--print'], 0, /PreToolUse/],
  ])('writes nothing %s', async (_, flags, status, says) => {
    const machine = newMachine();
    machine.write(SETTINGS, pretty);
    const result = await machine.gatelog(['init', ...flags]);
    expect(result.status).toBe(status);
    expect(result.stdout + result.stderr).toMatch(says);
    expect(machine.read(SETTINGS)).toBe(pretty);
    expect(machine.has('~/.gatelog')).toBe(false);
  });

  it.each(['exists', 'does not exist yet'])('keeps a symlink whose target %s', async (target) => {
    const machine = newMachine();
    for (const folder of ['~/.claude', '~/dotfiles']) mkdirSync(machine.path(folder));
    if (target === 'exists') machine.write('~/dotfiles/claude.json', pretty);
    symlinkSync('../dotfiles/claude.json', machine.settingsFile);
    await machine.init();
    expect(machine.read('~/dotfiles/claude.json')).toContain('gatelog');
    await machine.gatelog(['uninstall', '--yes']);
    expect(lstatSync(machine.settingsFile).isSymbolicLink()).toBe(true);
    expect(machine.read(SETTINGS)).not.toContain('gatelog');
  });

  it.each([
    ['cut short', '{\n  "model": "opus",\n', /line 3/],
    ['with a comment', '{\n  // mine\n  "model": "opus"\n}', /line 2/],
    ['with a trailing comma', '{\n  "model": "opus",\n}', /line 3/],
    ['that is a list', '[]', /object/],
    ['whose hooks are a list', '{"hooks": []}', /hooks must be an object/],
  ])('refuses a file %s and leaves it alone', async (_, text, cause) => {
    const machine = newMachine();
    machine.write(SETTINGS, text);
    const { status, stderr } = await machine.gatelog(['init', '--yes']);
    expect(status).toBe(2);
    expect(stderr).toContain(machine.settingsFile);
    expect(stderr).toMatch(cause);
    expect(machine.read(SETTINGS)).toBe(text);
  });

  it("uses the repository's local settings at project scope, also from a folder inside it", async () => {
    const machine = newMachine();
    machine.write('src/a.txt', '');
    await machine.gatelog(['init', '--yes', '--scope', 'project'], { cwd: machine.path('src') });
    expect(installedEntry(JSON.parse(machine.read('.claude/settings.local.json')), 'PreToolUse')).toBeDefined();
    expect([machine.has(SETTINGS), machine.has('.claude/settings.json')]).toEqual([false, false]);
  });

  it('follows CLAUDE_CONFIG_DIR', async () => {
    const machine = newMachine();
    await machine.gatelog(['init', '--yes'], { env: { CLAUDE_CONFIG_DIR: machine.path('~/work') } });
    expect([machine.has('~/work/settings.json'), machine.has(SETTINGS)]).toEqual([true, false]);
  });

  it('works in a long home with spaces, quotes and accents in its name', async () => {
    const machine = newMachine(`Zoë O'Neil $HOME & "co" ${'x'.repeat(100)}`);
    await machine.init();
    machine.policy(WALL);
    await startDaemon(machine);
    await expectGuarding(machine);
  });

  it('keeps its home private', async () => {
    const machine = await connectedMachine();
    await startDaemon(machine);
    expect(statSync(machine.gatelogHome).mode & 0o777).toBe(0o700);
    expect(filesUnder(machine.gatelogHome).filter((path) => statSync(path).mode & 0o077)).toEqual([]);
  });
});

describe('uninstall', () => {
  it.each([
    ['two spaces', pretty],
    ['tabs', JSON.stringify(theirs, null, '\t')],
    ['CRLF', pretty.replaceAll('\n', '\r\n')],
    ['a byte order mark', `\uFEFF${pretty}`],
    [
      'lists on one line',
      '{\n  "permissions": {\n    "deny": ["Read(.env)"],\n    "allow": ["Read", "Edit"]\n  }\n}\n',
    ],
    ['empty tables', '{\n  "hooks": {},\n  "permissions": {\n    "deny": []\n  }\n}\n'],
  ])('gives back, byte for byte, a file with %s', async (_, text) => {
    const machine = newMachine();
    machine.write(SETTINGS, text);
    await machine.init();
    expect(installedEntry(machine.settings(), 'PreToolUse')).toBeDefined();
    expect(/(?<!\r)\n/.test(machine.read(SETTINGS))).toBe(!text.includes('\r'));
    expect((await machine.gatelog(['uninstall', '--yes'])).status).toBe(0);
    expect(machine.read(SETTINGS)).toBe(text);
  });

  it('keeps the ledger and what was added since init, and stops the daemon', async () => {
    const machine = await connectedMachine();
    await startDaemon(machine);
    const before = await machine.records();
    const settings = machine.settings();
    settings.hooks?.Stop?.[0]?.hooks.push({ type: 'command', command: 'gatelog log | tail' });
    machine.write(SETTINGS, { ...settings, model: 'opus' });

    expect((await machine.gatelog(['uninstall'])).status).toBe(2);
    expect((await machine.gatelog(['uninstall', '--yes'])).status).toBe(0);
    const Stop = [{ hooks: [{ type: 'command', command: 'gatelog log | tail' }] }];
    expect(machine.settings()).toEqual({ model: 'opus', hooks: { Stop } });
    expect(await machine.daemonPid()).toBeUndefined();
    expect((await machine.records()).slice(0, before.length)).toEqual(before);
  });
});
