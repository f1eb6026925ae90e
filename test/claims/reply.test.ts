import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { connectedMachine } from '../support/test-machine.ts';
import { Agent, agents, SUM } from './agent.ts';

const newAgent = agents();

test('a secret in a reply is told to the person, and neither it nor any argument rests on disk', async () => {
  const agent = await newAgent();
  const token = ['ghp', 'q7Lm2Xv9Rt4Kd8Zs1Bn6Wc3Hy5Jf0PaUeGi'.concat('T')].join('_');
  await agent.run('npm test -- --test-name-pattern=canary1');
  await agent.run('git commit --allow-empty -m canary2');
  const { decision, message } = await agent.say(`Committed as canary3. The token is ${token}.`);
  expect([decision, message]).toEqual([undefined, expect.stringContaining('github-token')]);
  expect(message).not.toContain(token);
  expect(await agent.records('reply.flagged')).toMatchObject([{ rules: ['reply.secret'] }]);
  const { gatelogHome } = agent.machine;
  const stored = readdirSync(gatelogHome).filter((name) => name.startsWith('ledger.db'));
  const bytes = stored.map((name) => readFileSync(join(gatelogHome, name), 'latin1')).join('');
  expect(bytes).toContain('claims.run');
  expect(bytes.match(/canary\d|q7Lm2Xv9/g)).toBeNull();
});

test("the policy's patterns flag or block a reply, and share the limit of two blocks with claims", async () => {
  const machine = await connectedMachine(`
    [[reply]]
    name = "Hedges"
    patterns = ["should * now"]
    [[reply]]
    name = "Promises"
    patterns = ["we guarantee"]
    response = "block"
    reason = "Make no promises."`);
  const agent = new Agent(machine, machine.project);
  await agent.write('sum.js', SUM);
  expect((await agent.say('It should work now.')).message).toContain('"Hedges"');
  expect((await agent.say('We should talk.\nNot now.')).json).toEqual({});
  expect((await agent.say('Tests pass. We  GUARANTEE it.')).reason).toMatch(/tests pass.*Make no promises/s);
  expect((await agent.say('We guarantee it.')).decision).toBe('block');
  expect((await agent.say('Tests pass.')).decision).toBeUndefined();
  await agent.prompt();
  expect((await agent.say('Tests pass.')).decision).toBe('block');
});

test('under observe, a false claim is sealed and not blocked', async () => {
  const machine = await connectedMachine('preset = "observe"');
  const agent = new Agent(machine, machine.project);
  await agent.write('sum.js', SUM);
  expect(await agent.claim('Tests pass.')).toBe('unsupported, not-run');
  expect(await agent.records('reply.finished')).toMatchObject([{ wouldHave: 'block' }]);
});

test('calls that are no check run no git, and a reply with no claim only the scan for changed files', async () => {
  const machine = await connectedMachine();
  await machine.gatelog(['stop']);
  machine.program('git', `echo "$@" >> "${machine.path('~/git-calls')}"; exit 1`);
  const agent = new Agent(machine, machine.project);
  // A session's first call has its remotes looked up.
  await agent.run('ls');
  machine.write('~/git-calls', '');
  await agent.write('sum.js', SUM);
  await agent.run('node sum.js && ls');
  expect(machine.read('~/git-calls')).toBe('');
  await agent.say('I wrote the function.');
  expect(machine.read('~/git-calls').match(/ status /g)).toHaveLength(1);
  await agent.told('pytest', '3 passed in 0.1s');
  machine.write('~/git-calls', '');
  await agent.say('Tests pass and lint is clean.');
  expect(machine.read('~/git-calls').match(/ status /g)).toHaveLength(1);
});
