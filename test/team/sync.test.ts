import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { withLedger } from '../../src/ledger/with-ledger.ts';
import { homeAt } from '../../src/system/home.ts';
import { leaksUnder } from '../support/at-rest.ts';
import { GIVE_PASSPHRASE, setPassphrase } from '../support/person.ts';
import { newSqliteFile, newTeam, startServer } from '../support/team.ts';
import { onBothDatabases } from '../support/team-databases.ts';
import { backUp, joinedMachine, joinWith } from '../support/team-device.ts';
import { onTerminal } from '../support/terminal.ts';
import { newMachine } from '../support/test-machine.ts';
import { until } from '../support/until.ts';

const statusOf = async (machine) => (await machine.json('status'))[0];
const sync = async (machine) => (await machine.gatelog(['sync'])).status;

const seal = (machine, count, type = 'noted') =>
  withLedger(homeAt(machine.gatelogHome), (ledger) =>
    ledger.db.transact(() => Array.from({ length: count }, () => ledger.note({ type }, { session: type }))),
  );

onBothDatabases((newDatabase) => {
  test('records follow by themselves, and an outage only delays them', async () => {
    const database = await newDatabase();
    const server = await startServer(database);
    const team = await newTeam(server);
    const { machine, device } = await joinedMachine(team);
    const session = machine.session();
    await machine.hooks(session.start(), session.bash('ls'));
    const { records } = await statusOf(machine);
    await until('the records', async () => (await device.get('/me')).records === records);

    await server.stop();
    expect((await machine.hook(session.bash('ls'))).stdout).toBe('');
    expect(await sync(machine)).toBe(2);
    expect((await statusOf(machine)).team).toMatchObject({
      waiting: 1,
      problem: expect.stringContaining('cannot be reached'),
    });
    await startServer(database, { port: server.port });
    await until('the last record', async () => (await statusOf(machine)).team.waiting === 0);
    expect((await team.owner.get('/keys')).keys).toMatchObject([{ records: records + 1, policy: 1, gaps: 0 }]);
  });

  test('a backlog with a rotated key and pruned records arrives, and gives receipts', async () => {
    const team = await newTeam(await startServer(await newDatabase()));
    const [machine, device] = [newMachine(), await team.key()];
    await seal(machine, 1200, 'old');
    await seal(machine, 1200);
    await machine.json('rotate', '--yes');
    await machine.json('prune', '--session', 'old', '--records', '--yes');
    await joinWith(machine, team.server.url, device.key);
    expect((await device.get('/me')).records).toBe((await statusOf(machine)).records);
    expect(await team.problems()).toEqual([]);
    const [{ log, seq }] = (await team.owner.get('/records?type=noted&limit=1')).records;
    const receipt = machine.write('receipt.json', await team.owner.get(`/records/${log}/${seq}/receipt`));
    const keys = [(await statusOf(machine)).key, (await device.get('/me')).verifier].flatMap((key) => ['--key', key]);
    const verified = await machine.gatelog(['verify', receipt, ...keys]);
    expect(verified.status, verified.stdout + verified.stderr).toBe(0);
  });

  test('a restored device is refused with an alarm, and goes on in a new log once an owner knows', async () => {
    const team = await newTeam(await startServer(await newDatabase()));
    const { machine, device } = await joinedMachine(team);
    const restore = await backUp(machine);
    await seal(machine, 5);
    expect(await sync(machine)).toBe(0);
    const { records } = await device.get('/me');

    await restore();
    expect(await sync(machine)).toBe(1);
    expect(await team.problems()).toEqual(['rollback']);
    await seal(machine, 9, 'other');
    expect((await machine.gatelog(['sync'])).stderr).toContain('forked');
    expect((await device.get('/me')).records).toBe(records);

    await team.owner.must('post', `/problems/${device.id}/fork/acknowledge`);
    expect(await sync(machine)).toBe(0);
    expect((await device.get('/me')).records).toBe(records + 1);
    expect(await team.problems()).toEqual([]);
  });

  test('a revoked key loses nothing: its records wait for a new one', async () => {
    const team = await newTeam(await startServer(await newDatabase()));
    const { machine, device } = await joinedMachine(team);
    await team.owner.must('delete', `/keys/${device.id}`);
    await seal(machine, 3);
    expect(await sync(machine)).toBe(1);
    expect((await machine.gatelog(['status'])).stdout).toMatch(/3 waiting\n.*This key is revoked/);
    expect(await team.problems()).toEqual(['revoked']);
    const next = await team.key();
    await joinWith(machine, team.server.url, next.key);
    expect((await next.get('/me')).records).toBe((await statusOf(machine)).records);
    expect(await team.problems()).toEqual([]);
  });
});

test('a second log under one key waits for an owner', async () => {
  const team = await newTeam(await startServer());
  const { device } = await joinedMachine(team);
  const other = newMachine();
  expect((await other.gatelog(['join', team.server.url], { input: device.key })).status).toBe(1);
  expect(await team.problems()).toEqual(['new-log']);
  await team.owner.must('post', `/problems/${device.id}/new-log/acknowledge`);
  expect(await sync(other)).toBe(0);
  expect(other.has('~/.gatelog/archive')).toBe(false);
});

test('details stay on the device until the workspace turns them on', async () => {
  const database = newSqliteFile();
  const team = await newTeam(await startServer(database));
  const { machine } = await joinedMachine(team);
  const session = machine.session();
  await machine.hook(session.bash('cat first-marker.txt'));
  expect(await sync(machine)).toBe(0);
  await team.owner.must('put', '/settings', { details: true });
  await machine.hooks(session.start(), session.bash('cat second-marker.txt'));
  expect(await sync(machine)).toBe(0);
  expect(leaksUnder(dirname(database), ['first-marker'])).toEqual([]);
  expect((await team.owner.get('/records?q=second-marker')).records).toHaveLength(1);
});

test('join keeps the key to itself, and takes no other server', async () => {
  const team = await newTeam(await startServer());
  const { machine, device } = await joinedMachine(team);
  expect(leaksUnder(machine.home, [device.key])).toEqual([`.gatelog/team.json: ${device.key}`]);
  expect(statSync(machine.path('~/.gatelog/team.json')).mode & 0o777).toBe(0o600);
  expect(JSON.stringify(await statusOf(machine))).not.toContain(device.key);
  await joinWith(machine, `${team.server.url}/`, `\uFEFF ${device.key}\r\n`);

  const join = (url, input) => machine.gatelog(['join', url], { input });
  expect((await join(team.server.url, 'glk_unknown')).status).toBe(1);
  expect((await join('http://team.invalid', device.key)).stderr).toContain('loopback only');
  const { key } = await (await newTeam(team.server, 'Other')).key();
  expect((await join(team.server.url, key)).stderr).toContain('team leave');
  expect((await machine.gatelog(['team', 'leave'])).status).toBe(2);

  await setPassphrase(machine);
  expect((await onTerminal(machine, ['team', 'leave'], [GIVE_PASSPHRASE])).status).toBe(0);
  expect((await team.owner.get('/records?type=team.left')).records).toHaveLength(1);
  expect((await statusOf(machine)).team).toBeNull();
});
