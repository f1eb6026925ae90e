import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { expect, it, onTestFinished } from 'vitest';
import { vaultFor } from '../../src/team/vault.ts';
import { matchDue } from '../../src/team/witnesses/match.ts';
import { serveLoopback } from '../support/loopback.ts';
import { newSqliteFile, newTeam, startServer } from '../support/team.ts';
import { onBothDatabases } from '../support/team-databases.ts';
import { joinedMachine } from '../support/team-device.ts';
import { deliver, minutesAgo, plantLog, pushEvent } from '../support/witnessed.ts';

const COMMIT = 'c0ffee'.padEnd(40, '1');

it('opens a secret only with its key and in its place', () => {
  const file = newSqliteFile();
  const stored = vaultFor(file).encrypt('a value', ['w', 'credential', 'a']);
  expect(existsSync(`${file}-vault.key`)).toBe(true);
  expect(vaultFor(file).decrypt(stored, ['w', 'credential', 'a'])).toBe('a value');
  expect(() => vaultFor(file).decrypt(stored, ['other', 'credential', 'a'])).toThrow(/does not open/);
  expect(() => vaultFor(file, randomUUID()).decrypt(stored, ['w', 'credential', 'a'])).toThrow(/does not open/);
  expect(() => vaultFor('postgres://localhost/a').encrypt('a value', ['w', 'siem'])).toThrow(/no vault key/);
  expect(() => vaultFor(file, 'short')).toThrow(/too short/);
});

onBothDatabases((newDatabase) => {
  async function setUp() {
    const server = await startServer(await newDatabase(), { vaultKey: randomUUID() });
    const [team, token] = [await newTeam(server), randomUUID()];
    // It echoes the credential, as a careless service may.
    const service = await serveLoopback(({ url, headers: { authorization } }, _, response) =>
      response
        .writeHead(authorization === `Bearer ${token}` ? 200 : 401)
        .end(JSON.stringify({ state: url === '/v1' ? 'live' : authorization })),
    );
    onTestFinished(service.close);
    const text = `version = 1
[[contract]]
name = "deploy"
params = ["version"]
deadline = 0
server = true
http = { url = "${service.url}/{version}", credential = "shop", json.state = "live" }
[[contract]]
name = "local"
file.path = "a"
`;
    await team.owner.must('put', '/policy', { text, version: '1' });
    const storeToken = () => team.owner.must('put', '/credentials/shop', { value: token });
    return { server, team, token, storeToken };
  }

  it("reads back the owner's target, and lets nothing of the credential out", async () => {
    const { server, team, token, storeToken } = await setUp();
    const device = await team.key();
    const ask = (more = {}, who = device) =>
      who.call('post', '/me/verifications', {
        operation: 'op_1',
        contract: 'deploy',
        parameters: { version: 'v1' },
        ...more,
      });
    expect((await ask()).body).toMatchObject({
      verdict: 'unverifiable',
      finding: expect.stringMatching(/An owner must/),
    });
    expect((await (await team.member('reviewer')).call('put', '/credentials/shop', { value: 'a' })).status).toBe(403);
    await storeToken();
    const answers = [
      await ask(),
      await ask({ parameters: { version: 'v2' } }),
      await ask({ parameters: { version: 'v2' }, late: true }),
    ];
    expect(answers.map(({ body }) => body.verdict)).toEqual(['verified', 'pending', 'contradicted']);
    const stranger = await (await newTeam(server, 'Other')).key();
    const refusals = [
      await ask({ contract: 'local', parameters: {} }),
      await ask({ hash: 'other' }),
      await ask({ parameters: { version: '..' } }),
      await ask({}, stranger),
    ];
    expect(refusals.map(({ status }) => status)).toEqual([404, 409, 400, 404]);
    const tables = (['credentials', 'records', 'details', 'policies'] as const).map((table) =>
      server.store.db.selectFrom(table).selectAll().execute(),
    );
    expect(JSON.stringify([answers, await team.owner.get('/credentials'), await Promise.all(tables)])).not.toContain(
      token,
    );
  });

  it("verifies a real device's operations, matches its push, and gates its commit", async () => {
    const { server, team, storeToken } = await setUp();
    await storeToken();
    const { machine } = await joinedMachine(team, team.owner.id);
    const session = machine.session();
    async function operate(version: string) {
      const call = session.bash(`gatelog outcome begin deploy version=${version} --json`);
      await machine.hook(call);
      const { stdout } = await machine.gatelog(['outcome', 'begin', 'deploy', `version=${version}`, '--json']);
      await machine.hook(session.result(call, stdout));
      return JSON.parse(stdout).id;
    }
    const [commit, push] = [session.bash('git add -A && git commit -m work'), session.bash('git push origin topic')];
    await machine.hooks(session.start(), session.prompt('Ship it'), commit);
    machine.write('a.txt', 'work');
    machine.git('add', '-A');
    machine.git('commit', '-m', 'work');
    const head = machine.git('rev-parse', 'HEAD').trim();
    await machine.hooks(
      session.result(commit),
      push,
      session.result(push, `To origin\n   1234567..${head.slice(0, 7)}  topic -> topic\n`),
    );
    expect((await machine.gatelog(['outcome', 'verify', await operate('v1')])).stdout).toMatch(/verified/);
    await machine.hook(session.stop());
    await machine.gatelog(['sync']);

    const witness = await team.owner.must('post', '/witnesses', { kind: 'github', name: 'GitHub' });
    await deliver(witness, 'push', pushEvent('ada', minutesAgo(0), head));
    await matchDue(server.store);
    expect((await team.owner.get('/sightings?all=true')).sightings).toMatchObject([
      { status: 'recorded', basis: 'commit' },
    ]);

    const env = { GATELOG_KEY: (await team.key()).key };
    const gate = (...args: string[]) => machine.gatelog(['gate', '--server', server.url, '--commit', ...args], { env });
    expect(await gate(head)).toMatchObject({ status: 0, stdout: expect.stringMatching(/1 outcome of 1 session/) });
    expect([
      (await gate(COMMIT)).status,
      (await gate(COMMIT, '--allow-unrecorded')).status,
      (await gate('HEAD')).status,
    ]).toEqual([1, 0, 2]);
    await machine.hook(session.prompt('And the next'));
    await operate('v2');
    expect(JSON.stringify(await machine.hook(session.stop()))).toMatch(/contradicted/);
    await machine.gatelog(['sync']);
    expect((await machine.gatelog(['gate', '--commit', head.slice(0, 10)])).status).toBe(1);
  });

  it("does not take a device's word for the server's verdict, and tells another workspace nothing", async () => {
    const { server, team, storeToken } = await setUp();
    await storeToken();
    const [log, about] = [await plantLog(team), { operation: 'op_1', contract: 'deploy' }];
    await log.add(
      { type: 'commit.made', commit: COMMIT },
      { type: 'operation.begun', ...about },
      { type: 'operation.judged', ...about, verdict: 'verified' },
    );
    const path = `/me/commits/${COMMIT}`;
    expect(await log.key.get(path)).toMatchObject({ sessions: 1, outcomes: 1, failing: 1 });
    await log.key.must('post', '/me/verifications', { ...about, parameters: { version: 'v1' } });
    expect(await log.key.get(path)).toMatchObject({ failing: 0, findings: 0 });
    const witness = await team.owner.must('post', '/witnesses', { kind: 'github', name: 'GitHub' });
    await deliver(witness, 'push', pushEvent('ada', minutesAgo(9), COMMIT));
    await matchDue(server.store);
    expect(await log.key.get(path)).toMatchObject({ findings: 1 });
    expect(await (await (await newTeam(server, 'Other')).key()).get(path)).toMatchObject({ sessions: 0, findings: 0 });
  });
});
