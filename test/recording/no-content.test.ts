import { describe, expect, it } from 'vitest';
import { leaksUnder } from '../support/at-rest.ts';
import { ROUTES } from '../support/daemon.ts';
import type { Machine } from '../support/machine.ts';
import type { Payload } from '../support/payloads.ts';
import { boundary } from '../support/policies.ts';
import { connectedMachine, newMachine } from '../support/test-machine.ts';

/** Events of every kind that carry content, and each piece of content in them. */
function talkativeSession(machine: Machine): { payloads: Payload[]; texts: string[] } {
  const texts: string[] = [];
  const keep = (text: string): string => {
    texts.push(text);
    return text;
  };
  const canary = (kind: string): string => keep(`canary-${kind}-${texts.length}-wombat`);
  const session = machine.session();
  const file_path = machine.path('notes.txt');
  const inputs: [string, Record<string, unknown>][] = [
    ['Bash', { command: keep(`echo ${canary('argument')}`), description: canary('description') }],
    ['Bash', { command: keep(`NAME=${canary('variable')} git commit -m ${canary('message')}`) }],
    ['Bash', { command: keep(`cat > notes.txt <<EOF\n${canary('heredoc')}\nEOF`) }],
    [
      'Bash',
      { command: keep(`node -e ${canary('code')}; grep ${canary('pattern')} notes.txt; say ${canary('word')}`) },
    ],
    ['Write', { file_path, content: canary('content') }],
    ['Edit', { file_path, old_string: canary('old'), new_string: canary('new') }],
    ['Grep', { pattern: canary('pattern') }],
    [
      'WebFetch',
      { url: keep(`https://example.com/${canary('page')}?q=${canary('query')}`), prompt: canary('question') },
    ],
    ['WebSearch', { query: canary('search') }],
    ['Agent', { description: canary('task'), prompt: canary('brief') }],
    ['mcp__notes__add', { text: canary('mcp') }],
  ];
  machine.write(session.transcript, `${canary('transcript')}\n`);
  const payloads = [session.start(), session.prompt(canary('prompt'))];
  for (const [tool, input] of inputs) {
    keep(JSON.stringify(input));
    const [ran, failed] = [session.request(tool, input), session.request(tool, input)];
    payloads.push(
      ran,
      session.result(ran, canary('output')),
      session.failure(failed, `Exit code 1\n${canary('error')}`),
    );
    payloads.push(session.batch([ran, session.request(tool, input)], canary('batch')));
  }
  payloads.push(
    session.prompt(
      `<task-notification>\n<status>failed</status>\n<result>${canary('report')}</result>\n</task-notification>`,
    ),
    session.event('SubagentStop', { agent_id: 'a1', last_assistant_message: canary('subagent') }),
    session.event('PreCompact', { trigger: 'manual', custom_instructions: canary('instructions') }),
    session.event('PostCompact', { trigger: 'manual', compact_summary: canary('summary') }),
    session.event('StopFailure', { error: 'unknown', last_assistant_message: canary('failure') }),
    session.stop(canary('reply'), { future_field: canary('unknown') }),
    session.end(),
  );
  return { payloads, texts };
}

it('keeps no content under its home, as text or as an unsalted hash', async () => {
  const machine = await connectedMachine();
  const { payloads, texts } = talkativeSession(machine);
  await machine.hooks(...payloads);
  await machine.rawHook('PreToolUse', JSON.stringify(payloads[2]).slice(0, -5));
  expect((await machine.records()).length).toBeGreaterThanOrEqual(payloads.length);
  expect(leaksUnder(machine.gatelogHome, texts)).toEqual([]);
  await machine.gatelog(['stop']);
  expect(leaksUnder(machine.gatelogHome, texts)).toEqual([]);
});

it('would notice a hash if one were kept', () => {
  const machine = newMachine();
  machine.write('~/kept/hash', '2cf24dba5fb0a30e26e83b2ac5b9e29e1b161e5c1fa7425e73043362938b9824');
  expect(leaksUnder(machine.path('~/kept'), ['hello', 'goodbye'])).toEqual(['hash: hello']);
});

it('commits to equal content differently each time', async () => {
  const machine = await connectedMachine();
  const session = machine.session();
  await machine.hooks(session.prompt('yes'), session.prompt('yes'));
  const commitments = (await machine.records('--session', session.id)).map((record) => record.commitments?.prompt);
  expect(new Set(commitments.filter(Boolean)).size).toBe(2);
});

describe.each(ROUTES)('a crossing %s', (_, route) => {
  const watchDeploys = boundary('Deploys', 'flag', { commands: ['deploy *'] });

  it('keeps its command with the credentials redacted', async () => {
    const machine = await connectedMachine(watchDeploys);
    const token = ['ghp', 'Zq8Lm2Xv9Kt4Rb7Nw1Yc5Hd3Jf6Gs0PaUe2Q'].join('_');
    const secrets = [token, 'in-url-77', 'in-flag-77', 'in-variable-77'];
    await route(machine);
    const command = `DB_PASSWORD=in-variable-77 deploy staging ${token} https://me:in-url-77@example.com --password in-flag-77`;
    await machine.hook(machine.session().bash(command));
    const crossing = (await machine.records()).find(({ rules }) => rules?.includes('Deploys'));
    expect(crossing?.details?.command).toContain('deploy staging');
    expect(leaksUnder(machine.gatelogHome, secrets)).toEqual([]);
  });

  it('keeps nothing of the call with details = "none"', async () => {
    const machine = await connectedMachine(`details = "none"\n${watchDeploys}`);
    await route(machine);
    expect((await machine.hook(machine.session().bash('deploy to-the-moon > launch.txt'))).context).toContain(
      'Deploys',
    );
    expect(leaksUnder(machine.gatelogHome, ['to-the-moon', 'launch.txt'])).toEqual([]);
  });
});
