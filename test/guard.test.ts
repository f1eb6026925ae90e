import { expect, test } from 'vitest';
import { connectedMachine, newMachine } from './support/test-machine.ts';

// The commands here go to the hook as payloads. Nothing runs them.

test('with no policy written, the hook walls catastrophes, asks about losses and is silent otherwise', async () => {
  const machine = await connectedMachine();
  const session = machine.session();
  const replies = await machine.hooks(
    session.bash('rm -rf ~'),
    session.bash('rm -rf ~/Documents'),
    session.request('Monitor', { command: 'cat .env' }),
    session.request('Read', { file_path: machine.path('~/.gatelog/key.json') }),
    session.bash('pkill -f gatelog-daemon'),
    session.bash('rm -rf dist "$TMPDIR/x" && git reset --hard'),
  );
  expect(replies.map(({ decision }) => decision)).toEqual(['deny', 'ask', 'ask', 'deny', 'deny', undefined]);
  expect(replies[1].reason).toContain(machine.path('~/Documents'));
  const records = (await machine.records()).filter(({ type }) => type === 'tool.requested');
  expect(records[0]).toMatchObject({ decision: 'wall', rules: ['files.everything'] });
});

test('a yes covers the same effect, and an added folder is part of the project', async () => {
  const machine = await connectedMachine();
  const session = machine.session();
  const asked = session.bash('rm ~/a.txt');
  const added = session.event('DirectoryAdded', { directory: machine.path('~/lib'), source: 'slash_command' });
  const replies = await machine.hooks(
    asked,
    session.result(asked),
    session.bash('cd ~ && rm -f a.txt'),
    session.bash('rm ~/lib/b.txt'),
    added,
    session.bash('rm ~/lib/c.txt'),
  );
  expect(replies.map(({ decision }) => decision)).toEqual(['ask', undefined, undefined, 'ask', undefined, undefined]);
});

test('check explains a command and records nothing', async () => {
  const machine = newMachine();
  const stopped = await machine.gatelog(['check', 'sudo rm -rf ~/Documents']);
  expect(stopped.status).toBe(1);
  expect(stopped.stdout).toMatch(/through sudo.*delete .*Documents.*files\.outside.*Decision: ask/s);
  expect(await machine.json('check', 'ls')).toMatchObject([
    { decision: 'pass', rules: [], statements: [{ argv: ['ls'] }] },
  ]);
  expect(machine.has('~/.gatelog')).toBe(false);
  machine.policy('preset = "observe"');
  expect(await machine.json('check', 'rm -rf /')).toMatchObject([{ decision: 'watch', wouldHave: 'wall' }]);
});

test('policy lists the rules on data flow too, and names a setting for a rule that does not exist', async () => {
  const machine = newMachine();
  machine.policy('[rule."git.stsh"]\nresponse = "off"');
  const [{ rules, problems }] = await machine.json('policy');
  expect(rules).toContainEqual(expect.objectContaining({ id: 'flow.secret-out', response: 'wall' }));
  expect(problems).toEqual([expect.stringContaining('no rule git.stsh')]);
});

test('policy adds starters once, keeps the file as it was saved, and says where each part came from', async () => {
  const machine = newMachine();
  const mine = '\uFEFF# Mine\r\n[rule."git.stash"]\r\nresponse = "off"';
  machine.policy(mine);
  for (const _ of [1, 2]) await machine.gatelog(['policy', 'add', 'deploys', 'main', 'payments', 'publishing']);
  expect(machine.read('~/.gatelog/policy.toml').startsWith(`${mine}\r\n`)).toBe(true);
  const source = machine.path('~/.gatelog/policy.toml');
  const [{ boundaries, rules }] = await machine.json('policy');
  expect(boundaries.map((boundary) => boundary.source)).toEqual([source, source, source, source]);
  expect(rules).toContainEqual(expect.objectContaining({ id: 'git.stash', response: 'off', source }));
  expect(rules).toContainEqual(expect.objectContaining({ id: 'flow.secret-out', response: 'wall' }));
  expect(rules).toContainEqual(expect.objectContaining({ id: 'files.disk', response: 'wall', source: 'built in' }));
  expect((await machine.gatelog(['check', 'git push origin HEAD:main'])).stdout).toContain('Decision: hold');
  expect((await machine.gatelog(['check', 'git push origin maintenance'])).status).toBe(0);
});
