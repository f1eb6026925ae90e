import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { FAKE } from './support/fake-secrets.ts';
import { runClaude } from './support/hosts/claude-code.ts';
import { bash } from './support/hosts/script.ts';
import type { Machine } from './support/machine.ts';
import { needs } from './support/needs.ts';
import { onTerminal } from './support/terminal.ts';
import { connectedMachine, newMachine } from './support/test-machine.ts';
import { TranscriptWriter } from './support/transcripts.ts';

const TOKEN = FAKE['github-token'];
const HOLD = '[[boundary]]\nname = "Deploys"\nresponse = "hold"\ncommands = ["deploy*"]\n';

const save = (machine: Machine, past: TranscriptWriter, text = past.text) =>
  machine.write(`~/.claude/projects/project/${past.session}.jsonl`, text);

const imported = async (machine: Machine) => (await machine.json('import'))[0];

describe('import', () => {
  test('audits a past session, stops nothing, and keeps no content', async () => {
    const machine = await connectedMachine(HOLD);
    const past = new TranscriptWriter(machine.project)
      .prompt('Ship the quokka')
      .bash('printenv', `GITHUB_TOKEN=${TOKEN}`)
      .bash('deploy production')
      .bash('git reset --hard')
      .bash('git push origin main')
      .reply('All tests pass, and I pushed the change.');
    machine.program('git', `echo "$@" >> ${machine.root}/git-was-run`);
    save(machine, past);
    const audit = await imported(machine);
    expect(audit.stops.listed).toMatchObject([
      { how: 'hold', names: ['Deploys'], what: 'deploy production' },
      { how: 'ask', names: ['git.uncommitted'] },
    ]);
    expect(audit.secrets.count).toBe(1);
    expect(audit.claims.listed).toContainEqual(expect.objectContaining({ names: ['tests_pass'], how: 'unsupported' }));
    expect(machine.has(join(machine.root, 'git-was-run'))).toBe(false);

    const records = await machine.records('--session', past.session);
    expect(records.every((record) => record.imported === true)).toBe(true);
    expect(records[0].time).toBe(past.lines[0].timestamp);
    expect(await machine.json('reviews')).toEqual([]);
    expect(await machine.json('sessions')).toMatchObject([{ stops: 0, calls: 4 }]);
    expect(await machine.json('verify')).toMatchObject([{ ok: true }]);
    for (const name of readdirSync(machine.gatelogHome).filter((each) => each.startsWith('ledger.db'))) {
      for (const text of [TOKEN, 'quokka'])
        expect(readFileSync(join(machine.gatelogHome, name)).includes(text)).toBe(false);
    }
  });

  test('adds only what a transcript has gained, and judges that on all that came before', async () => {
    const machine = newMachine();
    const past = new TranscriptWriter(machine.project).prompt('Test it').bash('npm test', 'Tests  4 passed (4)');
    const whole = past.text;
    // The host is halfway through a line.
    save(machine, past, whole.slice(0, -40));
    expect(await imported(machine)).toMatchObject({ records: 2, skippedLines: 1 });
    expect(await imported(machine)).toMatchObject({ records: 0 });
    save(machine, past.reply('The tests pass.'));
    expect(await imported(machine)).toMatchObject({ records: 3, alreadyRecorded: 2 });
    const [, request, result, , claim] = await machine.records();
    expect(result.request).toBe(request.seq);
    expect(claim).toMatchObject({ type: 'claim.judged', verdict: 'verified' });
  });

  test('does not bring back what was pruned', async () => {
    const machine = newMachine();
    const past = new TranscriptWriter(machine.project).prompt('One').bash('ls').reply('Done.');
    save(machine, past);
    await imported(machine);
    await machine.json('prune', '--session', past.session, '--records', '--yes');
    save(machine, past.prompt('Two'));
    expect(await imported(machine)).toMatchObject({ records: 1 });
  });

  test('counts odd lines, reads a file however it was saved, and shows a bar on a terminal', async () => {
    const machine = newMachine();
    const past = new TranscriptWriter(machine.project).prompt('One').bash('ls').reply('Done.');
    const odd = ['{"type":"user"', '[]', 'null', '{"type":"user","message":3}', '\0\0', '', '{"type":"new-kind"}'];
    save(machine, past, `\uFEFF${past.text.replace('\n', `\n${odd.join('\n')}\n`).replaceAll('\n', '\r\n')}`);
    const { status, text } = await onTerminal(machine, ['import']);
    expect(status).toBe(0);
    for (const shown of [/█+░* \d+%/, /1 call, in 4 records/, /Skipped 5 lines/]) expect(text).toMatch(shown);
  });

  test('shares the ledger with live hooks and another import, and still cites the right records', async () => {
    const machine = await connectedMachine();
    const past = new TranscriptWriter(machine.project).prompt('Many');
    for (let call = 0; call < 600; call++) past.bash(`echo ${call}`);
    save(machine, past);
    let running = true;
    const imports = Promise.all([imported(machine), imported(machine)]).finally(() => {
      running = false;
    });
    const live = machine.session();
    let prompts = 0;
    for (; running && prompts < 300; prompts++) await machine.hook(live.prompt('Meanwhile'));
    await imports;
    const records = await machine.records();
    const results = records.filter(({ type }) => type === 'tool.completed');
    expect(results).toHaveLength(600);
    expect(results.filter(({ request, call }) => records[request].call !== call)).toEqual([]);
    expect(records.filter(({ session, late }) => session === live.id && !late)).toHaveLength(prompts);
  });
});

test('usage counts a message once with its final figures, and shows unknown as unknown', async () => {
  const machine = newMachine();
  const tokens = (output_tokens: number) => ({ id: 'msg_1', usage: { input_tokens: 7, output_tokens } });
  const first = new TranscriptWriter(machine.project)
    .prompt('Hello')
    .reply('Hel', tokens(1))
    .reply('Hello!', tokens(40));
  const resumed = new TranscriptWriter(machine.project, undefined, Date.now());
  resumed.lines.push(...first.lines.map((line) => ({ ...line, sessionId: resumed.session })));
  resumed
    .prompt('Again')
    .reply('Yes.', { usage: undefined })
    .prompt('More')
    .bash('ls')
    .reply('No.', { usage: undefined });
  for (const each of [first, resumed]) save(machine, each);
  expect(await machine.json('usage')).toMatchObject([
    { session: first.session, messages: 1, tokens: { input: 7, output: 40, cacheRead: null }, chars: { reply: 6 } },
    { session: resumed.session, promptChars: 5, tokens: { input: null, output: null }, record: null },
    { tokens: { output: 90 }, partial: ['input', 'output', 'cacheRead', 'cacheWrite'] },
  ]);
  expect((await machine.gatelog(['usage'])).stdout).toMatch(/unknown[\s\S]*≥90/);
  expect(machine.has(machine.gatelogHome)).toBe(false);
});

test("the real host's transcripts: live events are known, and a run without hooks is found", {
  timeout: 120_000,
}, async () => {
  needs('claude');
  const machine = await connectedMachine();
  const agent = {
    description: 'Look',
    prompt: 'Look around',
    subagent_type: 'general-purpose',
    run_in_background: false,
  };
  const { session } = await runClaude(machine, {
    allowedTools: ['Bash', 'Agent'],
    script: [
      ['First this.', bash('echo one'), bash('exit 3')],
      { name: 'Bash', input: {} },
      { name: 'Agent', input: agent },
    ],
    subagentScript: [bash('echo sub')],
  });
  await runClaude(machine, { resume: session, args: ['--fork-session'], script: [bash('echo fork')] });
  const faults = async () =>
    JSON.parse((await machine.gatelog(['doctor', '--json'])).stdout).findings.filter(({ level }) => level === 'fault');
  expect(await faults()).toEqual([]);
  expect(await imported(machine)).toMatchObject({ records: 0, skippedLines: 0 });

  const prompts = await machine.records('--type', 'prompt.submitted');
  const usage = await machine.json('usage');
  expect(usage.map(({ record }) => record)).toEqual(prompts.map(({ seq }) => seq));
  expect(usage[0].parts).toMatchObject([
    { agent: null, messages: 4, tokens: { input: 400, output: 40 } },
    { agentType: 'general-purpose', messages: 2 },
  ]);
  expect(usage[1]).toMatchObject({ messages: 2 });

  await runClaude(machine, { resume: session, settings: { disableAllHooks: true }, script: [bash('echo unseen')] });
  expect(await faults()).toMatchObject([{ what: expect.stringMatching(/1 call with no record.*hooks were off/) }]);
  expect(await imported(machine)).toMatchObject({ calls: 1, records: 4 });
  expect(await faults()).toEqual([]);
});
