import { expect, test } from 'vitest';
import { decideReview } from '../src/guard/reviews.ts';
import { withLedger } from '../src/ledger/with-ledger.ts';
import { parsePolicy } from '../src/policy/parse.ts';
import { homeAt } from '../src/system/home.ts';
import { commandLine, installedEntry } from './support/installed-hook.ts';
import { connectedMachine } from './support/test-machine.ts';
import { until } from './support/until.ts';

const policy = (wait) => `[[boundary]]\nname = "Markers"\nresponse = "hold"\nwait = ${wait}\ncommands = ["touch *"]\n`;

const openReview = (machine) => until('a review', async () => (await machine.json('reviews'))[0]);

const answer = (machine, { id }, status, note = undefined) =>
  withLedger(homeAt(machine.gatelogHome), (ledger) => decideReview(ledger, id, { status, note, actor: 'u', via: 't' }));

const decisions = async (machine) => (await machine.records('--type', 'tool.requested')).map((each) => each.decision);

test.each([
  ['90', 90],
  ['"90s"', 90],
  ['"5 M"', 300],
  ['true', 300],
  ['false', 0],
])('wait = %s is %d seconds', (given, seconds) => {
  expect(parsePolicy(policy(given), 'p').boundary[0].wait).toBe(seconds);
});

test.each(['600', '-1', '"soon"', '"1h"'])('wait = %s is refused at its line', (given) => {
  expect(() => parsePolicy(policy(given), 'p')).toThrow(/line 4: wait must be/);
});

test('of two identical calls that wait, an approval lets one go on, and the other hears its own rejection', async () => {
  const machine = await connectedMachine(policy(60));
  const session = machine.session();
  await machine.hook(session.prompt('Go'));
  await until('the daemon', () => machine.daemonPid());
  const replies = [machine.hook(session.bash('touch a')), machine.hook(session.bash('touch a'))];
  await until('both calls', async () => (await decisions(machine)).length === 2);
  await answer(machine, await openReview(machine), 'approved');
  expect((await Promise.race(replies)).decision).toBeUndefined();
  await answer(machine, await openReview(machine), 'rejected', 'Once is enough.');
  const refused = (await Promise.all(replies)).filter(({ decision }) => decision === 'deny');
  expect(refused.map(({ reason }) => reason)).toEqual([expect.stringContaining('Once is enough.')]);
  expect(await decisions(machine)).toEqual(['hold', 'hold', 'approved', 'hold', 'hold']);
});

test('with no answer in time, it is a plain hold', async () => {
  const machine = await connectedMachine(policy(1));
  const reply = await machine.hook(machine.session().bash('touch a'));
  expect(reply).toMatchObject({ decision: 'deny', reason: expect.stringContaining('It waits as review') });
  expect(await machine.records('--type', 'tool.requested')).toMatchObject([{ decision: 'hold', waitMs: 1000 }]);
});

test('a hook that the host gave up spends no approval', async () => {
  const machine = await connectedMachine(policy(60));
  const session = machine.session();
  const { child, finished } = machine.start(...commandLine(installedEntry(machine.settings(), 'PreToolUse')));
  child.stdin.end(JSON.stringify(session.bash('touch a')));
  const review = await openReview(machine);
  child.kill('SIGKILL');
  await finished;
  await answer(machine, review, 'approved');
  expect((await machine.hook(session.bash('touch a'))).decision).toBeUndefined();
  expect(await decisions(machine)).toEqual(['hold', 'approved']);
});
