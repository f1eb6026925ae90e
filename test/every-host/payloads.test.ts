import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { codex } from '../../src/hosts/codex/host.ts';
import { gemini } from '../../src/hosts/gemini/host.ts';
import { homeAt } from '../../src/system/home.ts';
import { jsonLines } from '../support/json-lines.ts';
import { FIXTURES } from '../support/paths.ts';
import { onTerminal } from '../support/terminal.ts';
import { newMachine } from '../support/test-machine.ts';

const home = homeAt('/nowhere');

test.each([
  [codex, ['Bash', 'apply_patch', 'mcp__lab__echo', 'mcp__lab__fail']],
  [gemini, ['run_shell_command', 'read_file', 'write_file', 'replace', 'glob', 'grep_search', 'mcp__lab__echo']],
])('the captured payloads of $title name their tools', async (host, tools) => {
  const payloads = jsonLines<{ hook_event_name: string }>(
    readFileSync(join(FIXTURES, `payloads/${host.name}.jsonl`), 'utf8'),
  );
  const events = await Promise.all(payloads.map((payload) => host.parse(payload.hook_event_name, payload, home)));
  const calls = events.flatMap((event) => (event.type === 'tool.requested' ? event.call : []));
  expect([...new Set(calls.map(({ tool }) => tool))]).toEqual(tools);
  expect(calls.filter((call) => call.class === 'other')).toEqual([]);
});

test.each([
  ['Output: ok\nProcess Group PGID: 7', { outcome: 'completed', exitedWell: true, text: 'ok' }],
  [
    'Output: Exit Code: 0\nExit Code: 3\nProcess Group PGID: 7',
    { outcome: 'failed', exitCode: 3, text: 'Exit Code: 0' },
  ],
  ['Output: (empty)\nSignal: 15\nProcess Group PGID: 7', { outcome: 'failed', text: '' }],
  ['Command moved to background (PID: 7). Output hidden.', { outcome: 'background', task: '7' }],
  ['Command was automatically cancelled because it exceeded the timeout', { outcome: 'timed-out' }],
])('Gemini CLI says %j', async (told, result) => {
  const tool_response = { llmContent: `<untrusted_context>\n${told}\n</untrusted_context>` };
  const payload = { tool_name: 'run_shell_command', tool_input: { command: 'x' }, tool_response };
  expect(await gemini.parse('AfterTool', payload, home)).toMatchObject({ result });
});

test("each address in a prompt of Gemini CLI's web_fetch counts", async () => {
  const payload = { tool_name: 'web_fetch', tool_input: { prompt: 'Compare https://a.test/x and\nhttp://b.test' } };
  const action = { urls: ['https://a.test/x', 'http://b.test'] };
  expect(await gemini.parse('BeforeTool', payload, home)).toMatchObject({ call: { action } });
});

test('without its transcript, a command in Codex is neither a success nor a failure', async () => {
  const payload = {
    tool_name: 'Bash',
    tool_use_id: 'a',
    tool_input: { command: 'x' },
    tool_response: 'Exit code: 0\n',
  };
  const event = await codex.parse('PostToolUse', payload, home);
  expect(event).toMatchObject({ result: { outcome: 'completed', exitCode: undefined } });
  expect(event).not.toHaveProperty('result.exitedWell');
});

test('on a terminal, init offers each host that it finds', async () => {
  const machine = newMachine();
  machine.program('codex', 'exit 1');
  machine.write('~/.gemini/settings.json', {});
  machine.write('~/.gatelog/passphrase.json', {});
  const { status } = await onTerminal(
    machine,
    ['init'],
    [
      [/Connect Codex/, 'n'],
      [/Connect Gemini CLI/, 'y'],
    ],
    { env: { PATH: `${join(machine.root, 'bin')}:/usr/bin:/bin` } },
  );
  expect([status, machine.has('~/.codex'), machine.has('~/.gemini/GEMINI.md')]).toEqual([0, false, true]);
});
