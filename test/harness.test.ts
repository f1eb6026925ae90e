import { expect, it } from 'vitest';
import { runClaude } from './support/hosts/claude-code.ts';
import { bash } from './support/hosts/script.ts';
import { mcpArguments } from './support/mcp-server.ts';
import { needs } from './support/needs.ts';
import { ENTER, onTerminal } from './support/terminal.ts';
import { newMachine } from './support/test-machine.ts';

it('drives the real Claude Code through turns, a subagent, an MCP server and a resume', async () => {
  needs('claude');
  const machine = newMachine();
  const delegate = { description: 'Help', prompt: 'Help.', subagent_type: 'general-purpose', run_in_background: false };
  const first = await runClaude(machine, {
    prompts: ['First turn.', 'Second turn.'],
    script: [
      bash('echo one > marker'),
      'Written.',
      () => ({ name: 'mcp__lab__echo', input: { text: machine.read('marker').trim() } }),
      { name: 'Agent', input: delegate },
    ],
    subagentScript: [bash('touch by-subagent'), 'Helped.'],
    args: mcpArguments('lab'),
    allowedTools: ['Bash', 'mcp__lab'],
  });
  expect(first.status).toBe(0);
  expect(first.received[2]).toContain('Second turn.');
  expect(first.results[1]).toEqual({ text: expect.stringMatching(/^one/), isError: false });
  expect(first.results[2]?.text).toContain('Helped.');
  expect(machine.has('by-subagent')).toBe(true);

  const second = await runClaude(machine, { resume: first.session });
  expect(second.session).toBe(first.session);
  expect(JSON.stringify(second.exchanges)).toContain('First turn.');
});

it('answers prompts on a terminal', async () => {
  const machine = newMachine();
  machine.cli = machine.write(
    'ask.cjs',
    `const terminal = require('node:readline').createInterface(process.stdin, process.stdout);
     terminal.question('Name? ', (name) => { console.log(name, process.stdin.isTTY); process.exit(3); });`,
  );
  const screen = await onTerminal(machine, [], [[/Name\?/, `Ada${ENTER}`]]);
  expect(screen).toEqual({ status: 3, text: expect.stringContaining('Ada true') });
});
