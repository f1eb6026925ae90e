import { expect, it } from 'vitest';
import { leaksUnder } from '../support/at-rest.ts';
import { startDaemon } from '../support/daemon.ts';
import { expectVerified } from '../support/expectations.ts';
import { runClaude } from '../support/hosts/claude-code.ts';
import { bash } from '../support/hosts/script.ts';
import { mcpArguments } from '../support/mcp-server.ts';
import { needs } from '../support/needs.ts';
import { WALL } from '../support/policies.ts';
import { ofType } from '../support/records.ts';
import { connectedMachine } from '../support/test-machine.ts';

it('seals every event of a real session, and none of its content', async () => {
  needs('claude');
  const machine = await connectedMachine(WALL);
  const delegate = {
    description: 'Help',
    prompt: 'canary-brief',
    subagent_type: 'general-purpose',
    run_in_background: false,
  };
  const { session } = await runClaude(machine, {
    prompts: ['canary-prompt', 'Again.', '/compact'],
    script: [
      bash('sleep 0.2; echo canary-output'),
      bash('exit 3'),
      bash('touch walled'),
      { name: 'Write', input: { file_path: machine.path('a.txt'), content: 'canary-content' } },
      { name: 'Read', input: {} },
      'canary-reply',
      { name: 'mcp__lab__echo', input: { text: 'canary-mcp' } },
      { name: 'Agent', input: delegate },
    ],
    subagentScript: [{ name: 'Read', input: { file_path: machine.path('a.txt') } }, 'canary-report'],
    args: mcpArguments('lab'),
    allowedTools: ['Bash', 'Write', 'mcp__lab'],
  });
  await runClaude(machine, { resume: session });

  const records = await machine.records('--session', session);
  const some = expect.any(String);
  expect(records.filter(({ type }) => type.startsWith('tool.') && type !== 'tool.denied')).toMatchObject([
    { type: 'tool.requested', class: 'shell', decision: 'pass', model: some, details: { cwd: machine.project } },
    { type: 'tool.completed', durationMs: expect.toSatisfy((ms: number) => ms >= 200) },
    { type: 'tool.requested' },
    { type: 'tool.failed', exitCode: 3 },
    { type: 'tool.requested', decision: 'wall', rules: ['No walled marker'] },
    { type: 'tool.requested', class: 'fs_write', details: { writes: [machine.path('a.txt')] } },
    { type: 'tool.completed' },
    { type: 'tool.requested', class: 'mcp' },
    { type: 'tool.completed' },
    { type: 'tool.requested', class: 'agent_dispatch' },
    { type: 'tool.requested', class: 'fs_read', agent: some, agentType: 'general-purpose' },
    { type: 'tool.completed', agent: some },
    { type: 'tool.completed', tool: 'Agent' },
  ]);
  // The host does not wait for the hook that tells of these, so the next call may come first.
  const walled = records.find(({ decision }) => decision === 'wall');
  expect(ofType(records, 'tool.denied')).toMatchObject([
    { outcome: 'refused', request: walled?.seq },
    { tool: 'Read', outcome: 'rejected' },
  ]);
  expect(ofType(records, 'session.started').map(({ source }) => source)).toEqual(['startup', 'compact', 'resume']);
  expect(ofType(records, 'session.ended')).toMatchObject([{ turns: 2 }, { turns: 3 }]);
  for (const type of ['subagent.started', 'compaction.started', 'compaction.finished']) {
    expect(ofType(records, type), type).toHaveLength(1);
  }

  expect(ofType(records, 'subagent.finished')).not.toEqual([]);

  const replies = ofType(records, 'reply.finished');
  expect(replies).toMatchObject(
    [1, 2, 3].map((turn) => ({ turn, stopReason: 'end_turn', commitments: { reply: some, transcript: some } })),
  );
  const stretches = replies.map(({ transcript }) => transcript as { from: number; to: number });
  expect(stretches.map(({ from }) => from)).toEqual([0, ...stretches.slice(0, -1).map(({ to }) => to)]);

  const canaries = ['brief', 'prompt', 'output', 'content', 'reply', 'mcp', 'report'].map((kind) => `canary-${kind}`);
  expect(leaksUnder(machine.gatelogHome, canaries)).toEqual([]);
  expect(ofType(await machine.records(), 'gap')).toEqual([]);
  await expectVerified(machine);
});

it('seals a denial that is still on its way when the host exits', async () => {
  needs('claude');
  const machine = await connectedMachine(WALL);
  const client = '~/.gatelog/gatelog-relay.pl';
  // The host has 1.5 seconds of patience, and is done with this session in a tenth of that.
  machine.write(client, `select undef, undef, undef, 0.3 if $ARGV[2] eq 'PostToolBatch';\n${machine.read(client)}`);
  await startDaemon(machine);
  const { session } = await runClaude(machine, { script: [bash('touch walled')] });
  expect(ofType(await machine.records(), 'tool.denied')).toMatchObject([{ session, outcome: 'refused' }]);
});

it('seals a denial in-process, though the first process for it is ended', async () => {
  const machine = await connectedMachine(WALL);
  const session = machine.session();
  const request = session.bash('touch walled');
  await machine.hook(request);
  await machine.gatelog(['stop']);
  const launcher = '~/.gatelog/gatelog';
  const once = `mkdir '${machine.path('ended')}' && kill -KILL $$`;
  machine.write(
    launcher,
    machine.read(launcher).replace('\n', () => `\n${once}\n`),
  );
  expect((await machine.hook(session.batch([request], 'Refused.'))).stdout).toBe('');
  expect(machine.has('ended')).toBe(true);
  expect(ofType(await machine.records(), 'tool.denied')).toMatchObject([{ outcome: 'refused' }]);
});
