import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { leaksUnder } from '../support/at-rest.ts';
import { startDaemon } from '../support/daemon.ts';
import { FAKE } from '../support/fake-secrets.ts';
import { serveLoopback } from '../support/loopback.ts';
import { decideHold, openReviews, setPassphrase } from '../support/person.ts';
import { pluginHook } from '../support/shared-hook.ts';
import { SimulatedLog } from '../support/simulated-log.ts';
import { newSqliteFile, newTeam, startServer } from '../support/team.ts';
import { onBothDatabases } from '../support/team-databases.ts';
import { joinedMachine } from '../support/team-device.ts';
import { until } from '../support/until.ts';

const boundary = (response, marker, more = '') =>
  `[[boundary]]\nname = "${marker}"\nresponse = "${response}"\ncommands = ["touch ${marker}*"]\n${more}\n`;

const POLICY = [
  boundary('hold', 'held', 'guard = "release"'),
  boundary('hold', 'awaited', 'wait = 30'),
  boundary('wall', 'walled'),
  boundary('flag', 'flagged'),
  boundary('watch', 'watched'),
].join('');

async function teamOn(database, settings = {}) {
  const server = await startServer(database);
  const team = await newTeam(server);
  await team.owner.must('put', '/policy', { text: POLICY, version: '1' });
  await team.owner.must('put', '/settings', settings);
  const waiting = async () => (await team.owner.get('/reviews?status=open')).reviews;
  return { server, team, waiting };
}

const answer = async (member, { id }, status = 'approved', note?) =>
  (await member.call('post', `/reviews/${id}/answer`, { status, note })).status;

onBothDatabases((newDatabase) => {
  test('a hold is for its guard to approve, never its own developer, and runs once', async () => {
    const { team, waiting } = await teamOn(await newDatabase());
    const [developer, release] = [
      await team.member('reviewer', ['release']),
      await team.member('reviewer', ['Release']),
    ];
    const { machine } = await joinedMachine(team, developer.id);
    const session = machine.session();
    const command = `touch held ${FAKE['github-token']}`;
    expect(await machine.hook(session.bash(command))).toMatchObject({
      decision: 'deny',
      stdout: expect.stringContaining(`${team.server.url}/reviews`),
    });
    await machine.hook(session.bash(command));
    const [review, ...others] = await waiting();
    expect([review.guard, review.record.rules, others]).toEqual(['release', ['held'], []]);
    expect(review.record.details.command).toMatch(/^touch held /);
    expect(JSON.stringify(review)).not.toContain(FAKE['github-token']);
    expect(await openReviews(machine)).toEqual([]);

    const objections = async (member) => Object.keys((await member.get(`/reviews/${review.id}`)).objections);
    expect(await Promise.all([developer, team.owner, release].map(objections))).toEqual([
      ['approved'],
      ['approved', 'rejected'],
      [],
    ]);
    expect([await answer(developer, review), await answer(team.owner, review)]).toEqual([403, 403]);
    expect([await answer(release, review), await answer(release, review)]).toEqual([200, 409]);
    expect((await machine.hook(session.bash('touch held other'))).decision).toBe('deny');
    const replies = await Promise.all([1, 2, 3].map(() => machine.hook(session.bash(command))));
    expect(replies.map(({ decision }) => decision).sort()).toEqual(['deny', 'deny', undefined]);
    expect((await machine.records()).filter(({ type }) => type === 'review.used')).toMatchObject([
      { review: review.id, decider: release.id },
    ]);
    await machine.gatelog(['sync']);
    const { status, record } = await team.owner.get(`/reviews/${review.id}`);
    expect([status, record.commitments.input !== undefined, record.details]).toEqual(['used', true, undefined]);
  });

  test('an approval covers what was shown, for the device that asked', async () => {
    const { team, waiting } = await teamOn(await newDatabase());
    const [device, other] = [await team.key(), await team.key()];
    for (const each of [device, other]) await each.must('post', '/me/records', new SimulatedLog(each.key).batch());
    const call = {
      request: 'r',
      host: 'h',
      actor: 'a',
      session: 's\0',
      tool: 't\0',
      rules: ['\0'],
      shown: { command: 'harmless\0' },
    };
    const ask = async (by, attempt, changes = {}) =>
      (await by.must('post', '/me/holds', { ...call, attempt, ...changes })).status;
    await ask(device, 'first');
    const [review] = await waiting();
    expect(await answer(team.owner, review, 'approved', 'a\0note')).toBe(200);
    expect((await other.call('get', `/me/holds/${review.id}`)).status).toBe(404);
    expect([await ask(other, 'x'), await ask(device, 'x', { shown: { command: 'other' } })]).toEqual(['open', 'open']);
    // An answer that was lost on the way is given again, to that attempt alone.
    expect([await ask(device, 'lost'), await ask(device, 'next'), await ask(device, 'lost')]).toEqual([
      'used',
      'open',
      'used',
    ]);
  });

  test('a hold that waits goes on with the answer, and counts once in the overview', async () => {
    const { team, waiting } = await teamOn(await newDatabase());
    const { machine } = await joinedMachine(team);
    const session = machine.session();
    for (const [status, decision] of [
      ['approved', undefined],
      ['rejected', 'deny'],
    ]) {
      const reply = machine.hook(session.bash(`touch awaited-${status}`));
      await answer(team.owner, await until('the hold', async () => (await waiting())[0]), status);
      expect(await reply).toMatchObject({ status: 0, decision });
    }
    await machine.hook(session.bash('touch awaited-rejected'));
    await machine.gatelog(['sync']);
    expect((await team.owner.get('/records?type=tool.requested')).records).toHaveLength(5);
    const { buckets, rules } = await team.owner.get('/overview?hours=24&buckets=1');
    expect([buckets[0].calls, rules]).toEqual([{ hold: 3 }, [{ rule: 'awaited', total: 3, decisions: { hold: 3 } }]]);
  });
});

test('the text of a held call is erased with the answer, and a rejection reaches the agent', async () => {
  const database = newSqliteFile();
  const { team, waiting } = await teamOn(database);
  const { machine } = await joinedMachine(team);
  const session = machine.session();
  await machine.hook(session.bash('touch held text-marker'));
  expect(leaksUnder(dirname(database), ['text-marker'])).not.toEqual([]);
  await answer(await team.member('reviewer', ['release']), (await waiting())[0], 'rejected', 'Not today');
  expect((await machine.hook(session.bash('touch held text-marker'))).reason).toContain('Not today');
  await team.owner.must('put', '/settings', { heldText: false });
  await machine.hooks(session.start(), session.bash('touch held other-marker'));
  expect(await waiting()).toHaveLength(1);
  await machine.gatelog(['sync']);
  expect(leaksUnder(dirname(database), ['text-marker', 'other-marker'])).toEqual([]);
});

test("the passphrase decides the person's own boundary, and none of the team's", async () => {
  const { team, waiting } = await teamOn(newSqliteFile());
  const { machine } = await joinedMachine(team);
  await setPassphrase(machine);
  machine.policy(boundary('hold', 'own') + boundary('hold', 'held'));
  const session = machine.session();
  await machine.hooks(session.bash('touch own'), session.bash('touch held'));
  await decideHold(machine, 'approve');
  const replies = await machine.hooks(session.bash('touch own'), session.bash('touch held'));
  expect(replies.map(({ decision }) => decision)).toEqual([undefined, 'deny']);
  expect(await waiting()).toMatchObject([{ guard: 'release' }]);
});

test('in an outage holds and walls refuse, while flags and watches run and sync later', async () => {
  const database = newSqliteFile();
  const { server, team, waiting } = await teamOn(database);
  const { machine } = await joinedMachine(team);
  await server.stop();
  const session = machine.session();
  const replies = await machine.hooks(
    ...['held', 'walled', 'flagged', 'watched'].map((marker) => session.bash(`touch ${marker}`)),
  );
  expect(replies.map(({ decision }) => decision)).toEqual(['deny', 'deny', undefined, undefined]);
  expect(replies[0].reason).toContain('cannot be reached');
  await startServer(database, { port: server.port });
  await machine.gatelog(['sync']);
  expect(await waiting()).toMatchObject([{ response: 'flag', record: { rules: ['flagged'], tool: 'Bash' } }]);
});

test('holds fail open where the workspace chose that, but only in an outage', async () => {
  const { server, team } = await teamOn(newSqliteFile(), { holdsInOutage: 'open' });
  const { machine, device } = await joinedMachine(team);
  machine.policy(boundary('ask', 'held-and-asked'));
  const session = machine.session();
  await team.owner.must('delete', `/keys/${device.id}`);
  expect((await machine.hook(session.bash('touch held'))).reason).toContain('revoked');
  await server.stop();
  const replies = await machine.hooks(
    ...['held', 'walled', 'held-and-asked'].map((marker) => session.bash(`touch ${marker}`)),
  );
  expect(replies.map(({ decision }) => decision)).toEqual([undefined, 'deny', 'ask']);
  expect(replies[0].stdout).toContain('in an outage');
  expect(await machine.records()).toContainEqual(
    expect.objectContaining({ decision: 'flag', wouldHave: 'hold', unanswered: 'outage' }),
  );
});

test('a server that never answers is asked once about a hold, and never about another call', async () => {
  const { team } = await teamOn(newSqliteFile());
  const { machine } = await joinedMachine(team);
  const asked: string[] = [];
  const silent = await serveLoopback(({ url }) => asked.push(url));
  onTestFinished(silent.close);
  await machine.gatelog(['stop']);
  machine.write('~/.gatelog/team.json', { ...JSON.parse(machine.read('~/.gatelog/team.json')), url: silent.url });
  const session = machine.session();
  const hook = async (command) =>
    (await machine.gatelog(['hook', 'claude-code'], { input: JSON.stringify(session.bash(command)) })).stdout;
  // With this mark no daemon starts, so whatever is asked is asked by the hook.
  const alone = (command) => machine.write('~/.gatelog/daemon.starting', '') && hook(command);
  expect([await alone('ls'), await alone('touch watched'), asked]).toEqual(['', '', []]);
  expect(await alone('touch held')).toContain('no answer within');
  expect(asked.filter((path) => path.endsWith('/holds'))).toHaveLength(1);
});

test('an approved call that comes through two hooks at once runs, and opens no other review', async () => {
  const { team, waiting } = await teamOn(newSqliteFile());
  const { machine } = await joinedMachine(team);
  await startDaemon(machine);
  const session = machine.session();
  await machine.hook(session.bash('touch held'));
  await answer(await team.member('reviewer', ['release']), (await waiting())[0]);
  const call = session.bash('touch held');
  // While this lasts the server answers nothing, so both hooks arrive before either is decided.
  const slow = team.server.store.transact(() => sleep(1500));
  const replies = await Promise.all([machine.hook(call), pluginHook(machine, call), slow]);
  expect([replies[0].decision, replies[1].decision, await waiting()]).toEqual([undefined, undefined, []]);
});

test("a stricter local response does not hide the team's flag", async () => {
  const { team, waiting } = await teamOn(newSqliteFile());
  const { machine } = await joinedMachine(team);
  machine.policy(boundary('ask', 'flagged-and-asked') + boundary('wall', 'flagged-and-walled'));
  const session = machine.session();
  const replies = await machine.hooks(...['asked', 'walled'].map((how) => session.bash(`touch flagged-and-${how}`)));
  expect(replies.map(({ decision }) => decision)).toEqual(['ask', 'deny']);
  await machine.gatelog(['sync']);
  expect(await waiting()).toMatchObject([{ response: 'flag', record: { decision: 'ask' } }]);
});

test('held text goes when the settings no longer allow it', async () => {
  const database = newSqliteFile();
  const { team, waiting } = await teamOn(database, { details: true });
  const other = await newTeam(team.server, 'Other');
  const hold = async (within, command) => {
    const device = await within.key();
    await device.must('post', '/me/records', new SimulatedLog(device.key).batch());
    const call = { request: 'r', attempt: 'a', host: 'h', actor: 'a', session: 's', tool: 't', rules: [] };
    await device.must('post', '/me/holds', { ...call, shown: { command } });
  };
  const markers = ['decided-marker', 'open-marker', 'foreign-marker'];
  const left = () => markers.filter((marker) => leaksUnder(dirname(database), [marker]).length > 0);
  await hold(team, markers[0]);
  await answer(team.owner, (await waiting())[0]);
  await hold(team, markers[1]);
  await hold(other, markers[2]);
  expect(left()).toEqual(markers);
  await team.owner.must('put', '/settings', { details: false });
  expect(left()).toEqual(markers.slice(1));
  await team.owner.must('put', '/settings', { heldText: false });
  expect(left()).toEqual(markers.slice(2));
});
