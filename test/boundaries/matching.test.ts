import { expect, it } from 'vitest';
import { startDaemon } from '../support/daemon.ts';
import type { ClaudeSession, Payload } from '../support/payloads.ts';
import { boundary } from '../support/policies.ts';
import { ofType } from '../support/records.ts';
import { connectedMachine } from '../support/test-machine.ts';

const PATTERNS = { commands: ['deploy *prod*'], files: ['*.ledger'], web: ['*.pay.example'], tools: ['mcp__*pay*'] };

const crossings = (session: ClaudeSession): Payload[] => [
  session.bash('deploy --to prod'),
  session.request('Read', { file_path: `${session.cwd}/books/2026.LEDGER` }),
  session.request('WebFetch', { url: 'https://API.pay.example/v1', prompt: 'Summarise' }),
  session.request('mcp__pay__list', {}),
];

it.each([
  ['watch', { stdout: '' }],
  ['flag', { decision: undefined, context: expect.stringContaining('Money') }],
  ['ask', { decision: 'ask', reason: expect.stringContaining('Money') }],
  ['hold', { decision: 'deny', reason: expect.stringContaining('Money'), message: expect.stringContaining('Money') }],
  ['wall', { decision: 'deny', reason: expect.stringMatching(/Money.*It costs money.*tell the person/) }],
])('answers %s to commands, files, the web and tools', async (response, reply) => {
  const machine = await connectedMachine(boundary('Money', response, { ...PATTERNS, reason: 'It costs money.' }));
  await startDaemon(machine);
  expect(await machine.hooks(...crossings(machine.session()))).toMatchObject(Array(4).fill(reply));
  const records = await machine.records();
  expect(ofType(records, 'tool.requested')).toMatchObject(Array(4).fill({ decision: response, rules: ['Money'] }));
  expect(ofType(records, 'review.opened')).toHaveLength(['flag', 'hold'].includes(response) ? 4 : 0);
});

it('matches statements as parsed, and not text that only looks like one', async () => {
  const machine = await connectedMachine(boundary('Money', 'wall', PATTERNS));
  await startDaemon(machine);
  const session = machine.session();
  const stopped = [
    'make && deploy "prod"',
    'env A=1 deploy prod',
    'sudo -u ci deploy prod',
    'time REGION=eu /opt/bin/deploy prod > log',
    'echo "$(deploy prod)"',
    "sh -c 'deploy prod'",
    'cat books/a.ledger',
    'curl https://api.pay.example/v1',
  ];
  const passed = [
    'echo deploy prod',
    'deploy staging # not prod',
    'deploy staging; echo prod',
    "cat <<'E'\ndeploy prod\nE",
  ];
  const caught: string[] = [];
  for (const command of [...stopped, ...passed]) {
    if ((await machine.hook(session.bash(command))).reason?.includes('Money')) caught.push(command);
  }
  expect(caught).toEqual(stopped);
});

it("takes the strictest of the user's and the repository's boundaries", async () => {
  const machine = await connectedMachine(boundary('Mine', 'flag', PATTERNS));
  machine.projectPolicy(boundary('Theirs', 'wall', { commands: ['deploy *'] }) + boundary('Lax', 'watch', PATTERNS));
  await machine.hooks(...crossings(machine.session()).slice(0, 2));
  expect(ofType(await machine.records(), 'tool.requested')).toMatchObject([
    { decision: 'wall', rules: ['Theirs', 'Mine', 'Lax'] },
    { decision: 'flag' },
  ]);
});

it('holds where the host would not pause to ask', async () => {
  const machine = await connectedMachine(boundary('Money', 'ask', PATTERNS));
  const reply = await machine.hook(machine.session().bash('deploy prod', { permission_mode: 'auto' }));
  expect(reply).toMatchObject({ decision: 'deny', reason: expect.stringContaining('held') });
});
