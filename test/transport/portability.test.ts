import { chmodSync, renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { settingsFiles as claudeFiles } from '../../src/hosts/claude-code/folders.ts';
import { configFolders } from '../../src/hosts/codex/folders.ts';
import { settingsFiles as geminiFiles } from '../../src/hosts/gemini/folders.ts';
import { setup as geminiSetup } from '../../src/hosts/gemini/setup.ts';
import { isOurs } from '../../src/hosts/hook-entries.ts';
import { findCarriers, hookCommand, socketAddress } from '../../src/install/transport.ts';
import { homeAt } from '../../src/system/home.ts';
import { startDaemon } from '../support/daemon.ts';
import { needs } from '../support/needs.ts';
import { WALL } from '../support/policies.ts';
import { ofType } from '../support/records.ts';
import { newMachine } from '../support/test-machine.ts';

test.each(['perl', 'curl'])('the relay runs on %s under dash and bash --posix, in an awkward home', async (carrier) => {
  needs(carrier);
  const machine = newMachine(`Jo's "home" $x`);
  await machine.init();
  machine.policy(WALL);
  const [relay, launcher] = [machine.path('~/.gatelog/gatelog-relay'), machine.path('~/.gatelog/gatelog')];
  const other = carrier === 'perl' ? 'curl' : 'perl';
  chmodSync(machine.write(relay, machine.read(relay).replace(new RegExp(` ${other}='[^']*'`), ` ${other}=`)), 0o700);
  const deliver = async (shell: string, ...flags: string[]) => {
    const input = JSON.stringify(machine.session().bash('touch walled'));
    const { stdout } = await machine.run(needs(shell), [...flags, relay, 'claude-code', 'PreToolUse'], { input });
    expect(stdout).toContain('No walled marker');
  };
  for (const shell of [['dash'], ['bash', '--posix']] as [string][]) {
    await machine.gatelog(['stop']);
    await deliver(...shell);
    await startDaemon(machine);
    // Without the launcher, only the daemon can have answered.
    renameSync(launcher, `${launcher}.away`);
    await deliver(...shell);
    renameSync(`${launcher}.away`, launcher);
  }
  expect(ofType(await machine.records(), 'tool.requested')).toHaveLength(4);
});

test('with neither Perl nor curl, and on Windows, a hook runs Gatelog directly', () => {
  const bare = hookCommand(homeAt('/Users/Jo Doe/.gatelog'), { sh: true, node: '/bin/node' }, 'codex', 'Stop');
  expect(bare).toBe("exec '/Users/Jo Doe/.gatelog/gatelog' hook codex --event Stop");

  const home = { ...homeAt(), folder: 'C:\\Jo Doe\\.gatelog', entry: 'C:\\Jo Doe\\.gatelog\\gatelog.cjs' };
  const direct = hookCommand(home, { ...findCarriers('win32'), node: 'C:\\node.exe' }, 'gemini', 'BeforeTool');
  expect(direct).toBe(
    '"C:/node.exe" "C:/Jo Doe/.gatelog/gatelog.cjs" hook gemini --event BeforeTool --home "C:/Jo Doe/.gatelog"',
  );
  const entry = geminiSetup.hookEntry({ name: 'BeforeTool', guarded: true }, direct, 'win32');
  expect(entry.command).toBe(`& ${direct}; exit $LASTEXITCODE`);
  expect([{ command: bare }, { command: direct }, entry].map(isOurs)).toEqual([true, true, true]);
});

test('managed settings are looked for where each system keeps them', () => {
  const folders = { userHome: '/home/jo', root: '/work' };
  expect(claudeFiles(folders, 'darwin').managed).toBe('/Library/Application Support/ClaudeCode/managed-settings.json');
  expect(claudeFiles(folders, 'win32').managed).toBe('C:\\Program Files\\ClaudeCode\\managed-settings.json');
  expect(geminiFiles(folders, 'win32').managed).toBe('C:\\ProgramData\\gemini-cli\\settings.json');
  expect(configFolders(folders, 'darwin').managed).toBe('/etc/codex');
});

test.each([
  ['darwin', 106, [106, 1]],
  ['linux', 110, [1, 0]],
] as const)("the socket's address has the layout of %s", async (platform, size, head) => {
  const script = `print unpack 'H*', pack ${socketAddress(platform)}, 'daemon.sock'`;
  const bytes = Buffer.from((await newMachine().run(needs('perl'), ['-e', script])).stdout, 'hex');
  expect([bytes.length, [...bytes.subarray(0, 2)], bytes.toString('latin1', 2, 14)]).toEqual([
    size,
    head,
    'daemon.sock\0',
  ]);
});
