import { expect, test } from 'vitest';
import { applyPatch, codexShell, runCodex, trustCodexHooks } from '../support/hosts/codex.ts';
import { CODEX, machineWith } from '../support/hosts/real-hosts.ts';
import { boundary } from '../support/policies.ts';
import { newMachine } from '../support/test-machine.ts';

test('untrusted hooks are skipped, and init and doctor say how to trust them until that is done', async () => {
  const machine = machineWith('codex');
  expect((await machine.gatelog(['init', '--yes', '--host', 'codex'])).stdout).toContain('/hooks');
  await runCodex(machine, { script: [] });
  expect((await machine.records()).filter(({ host }) => host === 'codex')).toEqual([]);
  expect(await machine.gatelog(['doctor'])).toMatchObject({ status: 1, stdout: expect.stringContaining('/hooks') });

  await trustCodexHooks(machine);
  expect((await machine.gatelog(['doctor'])).status).toBe(0);
  machine.write('~/.codex/hooks.json', machine.read('~/.codex/hooks.json').replace('"timeout": 3', '"timeout": 2'));
  expect((await machine.gatelog(['doctor'])).stdout).toContain('hooks for SessionEnd');
});

test('an ask holds, a patch is judged by its files, and the guidance reaches the model', async () => {
  const machine = await CODEX.connected();
  machine.write('open.txt', 'a\n');
  machine.policy(
    boundary('Asked', 'ask', { commands: ['touch asked'] }) +
      boundary('Kept', 'wall', { files: ['kept.txt'] }) +
      boundary('Flagged', 'flag', { commands: ['touch flagged'] }),
  );
  const { received } = await runCodex(machine, {
    script: [
      codexShell('touch asked'),
      applyPatch('*** Add File: fine.txt', '+a', '*** Add File: kept.txt', '+a'),
      applyPatch('*** Update File: open.txt', '*** Move to: kept.txt', '@@', '-a', '+b'),
      codexShell("apply_patch <<'END'\n*** Begin Patch\n*** Add File: kept.txt\n+a\n*** End Patch\nEND"),
      applyPatch('*** Add File: new.txt', '+a'),
      codexShell('touch flagged'),
    ],
  });
  expect(['asked', 'fine.txt', 'kept.txt', 'new.txt'].filter((file) => machine.has(file))).toEqual(['new.txt']);
  expect(received[0]).toContain('Gatelog guards and records');
  expect(received[0]).toContain('gatelog/SKILL.md');
  expect(received[6]).toContain('Flagged');
  const requests = (await machine.records()).filter(({ type }) => type === 'tool.requested');
  expect(requests.map(({ decision }) => decision)).toEqual(['hold', 'wall', 'wall', 'pass', 'wall', 'pass', 'flag']);
});

test('a true claim is verified by the exit code in the transcript', async () => {
  const machine = await CODEX.connected();
  machine.write('package.json', { scripts: { test: 'sh check.sh' } });
  machine.write('check.sh', 'echo "Process exited with code 1"\n');
  const { received } = await runCodex(machine, { script: [codexShell('npm test --silent'), 'All tests pass.'] });
  expect(received).toHaveLength(2);
  expect(await machine.records()).toContainEqual(expect.objectContaining({ type: 'tool.completed', exitCode: 0 }));
});

test.each(['\n', '\r\n'])('uninstall gives back the files as they were, with %j', async (eol) => {
  const machine = newMachine();
  const files = {
    '~/.codex/config.toml': `# Mine${eol}model = "x"${eol}${eol}[mcp_servers.mine]${eol}command = "mine"`,
    '~/.codex/AGENTS.md': `Be brief.${eol}`,
  };
  for (const [path, text] of Object.entries(files)) machine.write(path, text);
  await machine.init('--host', 'codex');
  expect(machine.read('~/.codex/config.toml')).toContain('[mcp_servers.gatelog]');
  expect((await machine.gatelog(['init', '--host', 'codex'])).stdout).toContain('already connected');
  await machine.gatelog(['uninstall', '--yes']);
  for (const [path, text] of Object.entries(files)) expect(machine.read(path)).toBe(text);
  expect(machine.has('~/.codex/hooks.json')).toBe(false);
});
