import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { geminiShell, runGemini } from '../support/hosts/gemini.ts';
import { GEMINI } from '../support/hosts/real-hosts.ts';
import { boundary } from '../support/policies.ts';
import { newMachine } from '../support/test-machine.ts';

const SETTINGS = '~/.gemini/settings.json';

test('identical calls are separate records, an ask holds, and file and MCP tools meet the same policy', async () => {
  const machine = await GEMINI.connected();
  machine.policy(
    boundary('Asked', 'ask', { commands: ['touch asked'] }) +
      boundary('Kept', 'wall', { files: ['kept.txt'], tools: ['mcp__gatelog__list_*'] }),
  );
  const same = geminiShell('echo same');
  const { received } = await runGemini(machine, {
    script: [
      [same, same],
      same,
      geminiShell('touch asked'),
      { name: 'write_file', input: { file_path: 'kept.txt', content: 'a' } },
      { name: 'mcp_gatelog_list_contracts', input: {} },
    ],
  });
  expect(received[0]).toContain('Go ahead.');
  expect([machine.has('asked'), machine.has('kept.txt')]).toEqual([false, false]);
  const records = await machine.records();
  const requests = records.filter(({ type }) => type === 'tool.requested');
  expect(requests.map(({ decision }) => decision)).toEqual(['pass', 'pass', 'pass', 'hold', 'wall', 'wall']);
  expect(records.filter(({ type }) => type === 'tool.completed').map(({ request }) => request)).toEqual(
    requests.slice(0, 3).map(({ seq }) => seq),
  );
});

test('with the relay deleted, a call is refused, but the prompt and the reply pass', async () => {
  const machine = await GEMINI.connected();
  rmSync(machine.path('~/.gatelog/gatelog-relay'));
  const { received } = await runGemini(machine, { script: [geminiShell('touch marker')] });
  expect(received).toHaveLength(2);
  expect(machine.has('marker')).toBe(false);
});

test('settings with comments keep their bytes, and doctor finds hooks that are switched off', async () => {
  const machine = newMachine();
  const before = '{\n  // Mine\n  "hooksConfig": {\n    "enabled": false\n  }\n}\n';
  machine.write(SETTINGS, before);
  await machine.init('--host', 'gemini');
  expect(machine.read('~/.gemini/GEMINI.md')).toContain('Gatelog guards and records');
  const { status, stdout } = await machine.gatelog(['doctor']);
  expect(status).toBe(1);
  expect(stdout).toMatch(/hooksConfig.enabled.*trust the folder.*A probe went through/s);
  await machine.gatelog(['uninstall', '--yes']);
  expect(machine.read(SETTINGS)).toBe(before);
  expect(machine.has('~/.gemini/GEMINI.md')).toBe(false);
});

test('uninstall removes a settings file that init made', async () => {
  const machine = newMachine();
  await machine.init('--host', 'gemini');
  await machine.gatelog(['uninstall', '--yes']);
  expect(machine.has(SETTINGS)).toBe(false);
});
