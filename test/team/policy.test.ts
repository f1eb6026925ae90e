import { expect, test } from 'vitest';
import { beneathLocal, rank } from '../../src/guard/ladder.ts';
import { isInForce } from '../../src/guard/rules/judge.ts';
import { AIRGAP_RULE, UNRESOLVED_RULE } from '../../src/guard/rules/presets.ts';
import { isTrustedTool, tagsOf } from '../../src/guard/tags.ts';
import { parsePolicy } from '../../src/policy/parse.ts';
import { policyOf } from '../../src/policy/team-source.ts';
import { combine } from '../../src/policy/tighten.ts';
import { laterPolicy } from '../../src/team/device/check-in.ts';
import { newTeam, startServer } from '../support/team.ts';
import { joinedMachine } from '../support/team-device.ts';
import { until } from '../support/until.ts';

const WALL = '[[boundary]]\nname = "Markers"\nresponse = "wall"\ncommands = ["touch walled"]\n';

const under = (team, ...local) =>
  combine(
    [team, ...local].map((text, at) => ({
      scope: ['team', 'user', 'repository'][at],
      source: '',
      hash: '',
      file: parsePolicy(text, ''),
    })),
  );

const responseOf = (policy) => rank([{ rule: 'r', response: 'ask', reason: '' }], policy)[0]?.response ?? 'off';
const tags = (policy) => tagsOf({ tool: 'mcp__x__send_mail', action: { kind: 'tool' } }, [], policy);

test.each([
  ['preset = "observe"', ({ preset }) => preset, 'balanced'],
  ['on_failure = "open"', ({ on_failure }) => on_failure, 'closed'],
  ['exempt = ["*"]\ntrusted = ["*"]', ({ exempt, trusted }) => exempt ?? trusted, undefined],
  ['rule.r.exempt = ["*"]', ({ rule }) => rule, undefined],
  ['rule.r.response = "off"', responseOf, 'ask'],
  ['rule.r.response = "watch"', responseOf, 'ask'],
  ['rule.r.response = "wall"', responseOf, 'wall'],
  ['tool."*".trusted = true', (policy) => isTrustedTool(policy, 'x'), false],
  ['tool."*".tags = ["harmless"]', tags, ['writes', 'sends']],
  ['tool."*".tags = ["irreversible"]', tags, ['writes', 'sends', 'irreversible']],
  ['preset = "strict"', ({ preset, withhold }) => [preset, withhold], ['strict', true]],
])('%s, in the user’s file or a trusted repository’s, never loosens', (text, look, expected) => {
  expect(look(under('', text))).toEqual(expected);
  expect(look(under('', '', text))).toEqual(expected);
});

test('what the team has set stands, unless the local setting is stricter', () => {
  const strict = under(
    'preset = "strict"\nblock_prompts = true\ndetails = "none"',
    'preset = "airgap"\nwithhold = false\nblock_prompts = false\ndetails = "summary"',
  );
  expect(strict).toMatchObject({ preset: 'airgap', withhold: true, block_prompts: true, details: 'none' });
  expect([AIRGAP_RULE, UNRESOLVED_RULE].map((rule) => isInForce(rule, strict))).toEqual([true, true]);
  expect(responseOf(under('rule.r.response = "off"', 'rule.r.response = "flag"'))).toBe('flag');
  expect(under('on_failure = "open"', '').on_failure).toBe('open');
  expect(under('on_failure = "open"', 'on_failure = "closed"').on_failure).toBe('closed');
  expect(isTrustedTool(under('tool.x.trusted = true', 'tool."*".trusted = false'), 'x')).toBe(false);
  const plan = (command) => `[[plan]]\nname = "release"\ncommands = ["${command}"]`;
  expect(under(plan('npm publish'), plan('*')).plan).toMatchObject([{ commands: ['npm publish'] }]);
});

test("the team's response stays beneath one that is raised locally", () => {
  const beneath = (...texts) => beneathLocal([{ rule: 'r', response: 'flag', reason: '' }], under(...texts));
  expect(beneath('', 'rule.r.response = "ask"')).toEqual([{ rule: 'r', response: 'flag', reason: '' }]);
  expect([beneath('', ''), beneath('rule.r.response = "off"', 'rule.r.response = "ask"')]).toEqual([[], []]);
});

test('a signed policy cannot be rolled back, edited, or moved to another workspace', async () => {
  const server = await startServer();
  const [team, other] = [await newTeam(server), await newTeam(server, 'Other')];
  const fetched = async (from) => (await (await from.key()).must('post', '/me/check-in', {})).policy;
  const [{ verifier }, first] = [await (await team.key()).get('/me'), await fetched(team)];
  await team.owner.must('put', '/policy', { text: WALL, version: '1' });
  const second = await fetched(team);
  const versionAfter = (kept, offered) =>
    policyOf({ verifier, policy: laterPolicy(offered, verifier, { verifier, policy: kept }) }).version;
  expect([versionAfter(first, second), versionAfter(second, first)]).toEqual([2, 2]);
  for (const offered of [
    await fetched(other),
    { ...second, statement: second.statement.replace('"wall"', '"flag"') },
  ]) {
    expect(() => versionAfter(first, offered)).toThrow('not signed');
  }
});

test('a change arrives at session start, or by itself, and no local edit gets round it', async () => {
  const team = await newTeam(await startServer());
  const { machine } = await joinedMachine(team);
  const session = machine.session();
  const decisionOn = async (command) => (await machine.hook(session.bash(command))).decision;
  machine.policy('preset = "observe"\non_failure = "open"\nexempt = ["*"]\n');
  await team.owner.must('put', '/policy', { text: WALL, version: '1' });
  await machine.hook(session.start());
  expect(await decisionOn('touch walled')).toBe('deny');
  expect(machine.has('~/.gatelog/fail-open')).toBe(false);
  expect((await machine.gatelog(['status'])).stdout).toMatch(/Ignored.*exempt/);

  await machine.gatelog(['stop']);
  machine.write('~/.gatelog/team.json', machine.read('~/.gatelog/team.json').replace('touch walled', 'touch other'));
  expect((await machine.gatelog(['check', 'ls'])).stdout).toContain('damaged');
  expect((await machine.gatelog(['sync'])).status).toBe(0);
  expect(await decisionOn('ls')).toBeUndefined();

  const enforced = async () => (await team.owner.get('/keys')).keys[0];
  const { seen } = await enforced();
  await until('the daemon to check in', async () => (await enforced()).seen !== seen);
  await team.owner.must('put', '/policy', { text: '', version: '2' });
  await until('the new version', async () => (await enforced()).policy === 3, 60_000);
  expect(await decisionOn('touch walled')).toBeUndefined();
});
