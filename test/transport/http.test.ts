import { once } from 'node:events';
import { statSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { runClaude } from '../support/hosts/claude-code.ts';
import { CLAUDE_OVER_HTTP } from '../support/hosts/real-hosts.ts';
import { bash } from '../support/hosts/script.ts';
import { installedEntry } from '../support/installed-hook.ts';
import type { Machine } from '../support/machine.ts';
import { decideHold, openReviews, setPassphrase } from '../support/person.ts';
import { HOLD, WALL } from '../support/policies.ts';
import { ofType } from '../support/records.ts';
import { newMachine } from '../support/test-machine.ts';
import { until } from '../support/until.ts';

async function overHttp(version = '2.1.358', settings: object = {}) {
  const machine = newMachine();
  machine.program('claude', `echo '${version} (Claude Code)'`);
  machine.write(machine.settingsFile, settings);
  const { stdout } = await machine.gatelog(['init', '--yes', '--transport', 'http']);
  return { machine, stdout };
}

const entryOf = (machine: Machine, event = 'PreToolUse') => installedEntry(machine.settings(), event);
const portOf = (machine: Machine) => Number(new URL(entryOf(machine)?.url ?? '').port);

async function post(machine: Machine, body: string | object, more: object = {}, event = 'PreToolUse') {
  const { url = '', headers } = entryOf(machine, event) ?? {};
  const options = {
    method: 'POST',
    agent: false,
    headers: { 'content-type': 'application/json', ...headers, ...more },
  };
  const [response] = await once(
    request(url, options).end(typeof body === 'string' ? body : JSON.stringify(body)),
    'response',
  );
  return { status: response.statusCode, body: await text(response) };
}

test('answers only JSON with the token, from no page and under its own name', async () => {
  const { machine, stdout } = await overHttp();
  machine.policy(WALL);
  const call = machine.session().bash('touch walled');
  const strangers = [
    { Authorization: '' },
    { Authorization: 'Bearer wrong' },
    { Origin: 'null' },
    { Host: `example.test:${portOf(machine)}` },
    { 'content-type': 'text/plain' },
  ];
  const refused = await Promise.all([...strangers.map((each) => post(machine, call, each)), post(machine, 'a=b')]);
  expect(refused.map(({ status }) => status)).toEqual([401, 401, 403, 403, 415, 400]);
  expect((await post(machine, call)).body).toContain('"deny"');
  expect(ofType(await machine.records(), 'tool.requested')).toHaveLength(1);

  const token = entryOf(machine)?.headers?.Authorization?.slice('Bearer '.length) ?? '';
  expect(stdout + machine.read('~/.gatelog/gatelog-relay')).not.toContain(token);
  expect(statSync(machine.settingsFile).mode & 0o077).toBe(0);
  expect(entryOf(machine)).toMatchObject({ url: expect.stringMatching(/^http:..127\.0\.0\.1:/), onFailure: 'block' });
});

test('switching leaves one entry an event, and uninstall gives the file back', async () => {
  const { machine } = await overHttp();
  const types = () =>
    Object.values(machine.settings().hooks ?? {}).map((groups) =>
      groups.flatMap(({ hooks }) => hooks.map(({ type }) => type)).join(),
    );
  expect(types().slice(0, 2)).toEqual(['command', 'command']);
  expect(new Set(types().slice(2))).toEqual(new Set(['http']));
  expect((await machine.gatelog(['init'])).stdout).toContain('already connected');
  await machine.init('--transport', 'relay');
  expect(new Set(types())).toEqual(new Set(['command']));
  await machine.init('--transport', 'http');
  await machine.gatelog(['uninstall', '--yes']);
  expect([machine.settings(), machine.has('~/.gatelog/endpoint.json'), await machine.daemonPid()]).toEqual([
    {},
    false,
    undefined,
  ]);
});

test.each([
  ['2.1.263', {}, /2\.1\.263 is older/],
  ['2.1.358', { sandbox: { enabled: true } }, /sandbox/],
  ['2.1.358', { allowedHttpHookUrls: [] }, /allowedHttpHookUrls/],
])('init declines it for %s with %j', async (version, settings, why) => {
  const { machine, stdout } = await overHttp(version, settings);
  expect(/declines http.*/.exec(stdout)?.[0]).toMatch(why);
  expect(entryOf(machine)?.type).toBe('command');
});

test('a setting that would cut the hooks off is blocked, told at the next prompt and found by doctor', async () => {
  const { machine } = await overHttp();
  const file_path = machine.write('.claude/settings.json', { allowedHttpHookUrls: [] });
  const change = {
    ...machine.session().start(),
    hook_event_name: 'ConfigChange',
    source: 'project_settings',
    file_path,
  };
  expect((await post(machine, change, {}, 'ConfigChange')).body).toContain('"block"');
  expect((await machine.hook(machine.session().prompt('Hello'))).message).toContain('allowedHttpHookUrls');
  expect(await machine.gatelog(['doctor'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('cannot arrive'),
  });
});

test('a stranger on the port is told of, and init moves away from it', async () => {
  const { machine } = await overHttp();
  const port = portOf(machine);
  await machine.gatelog(['stop']);
  const stranger = createServer((_, response) => response.end('{}')).listen(port, '127.0.0.1');
  onTestFinished(() => void stranger.close());
  for (const reply of await machine.hooks(machine.session().start(), machine.session().prompt('Hello')))
    expect(reply.message).toContain(`cannot take port ${port}`);
  expect((await machine.gatelog(['doctor'])).status).toBe(1);
  await machine.init();
  expect(portOf(machine)).not.toBe(port);
  expect((await machine.gatelog(['doctor'])).status).toBe(0);
});

test('the daemon does not exit idle, and a hold waits for its answer', async () => {
  const { machine } = await overHttp();
  machine.policy(`${HOLD}wait = 60\n`);
  await Promise.all([setPassphrase(machine), machine.gatelog(['stop'])]);
  machine.start(process.execPath, [machine.cli, 'daemon', '--idle', '1']);
  await until('the daemon', () => machine.daemonPid());
  await sleep(1500);
  const reply = post(machine, machine.session().bash('touch held'));
  await until('the review', async () => (await openReviews(machine)).length > 0);
  await decideHold(machine, 'approve');
  expect(await reply).toEqual({ status: 200, body: '{}' });
});

test('in the real host a dead daemon refuses calls until the next prompt revives it', async () => {
  const machine = await CLAUDE_OVER_HTTP.connected();
  const kill = async () => {
    process.kill((await machine.daemonPid()) as number, 'SIGKILL');
    return bash('touch early');
  };
  await runClaude(machine, { prompts: ['One.', 'Two.'], script: [kill, 'Refused.', bash('touch late')] });
  expect([machine.has('early'), machine.has('late')]).toEqual([false, true]);
  expect(ofType(await machine.records(), 'gap')).toMatchObject([{ cause: 'http-unreachable' }]);
});

test("in the real host a skill's inline command is guarded too", async () => {
  const machine = await CLAUDE_OVER_HTTP.connected();
  machine.policy(WALL);
  machine.write('.claude/skills/mark/SKILL.md', '---\ndescription: Marks\n---\n!`touch walled`\n');
  await runClaude(machine, { allowedTools: ['Bash', 'Skill'], script: [{ name: 'Skill', input: { skill: 'mark' } }] });
  expect(machine.has('walled')).toBe(false);
  expect(await machine.records()).toContainEqual(expect.objectContaining({ decision: 'wall' }));
});
