import { once } from 'node:events';
import { request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { needs } from '../support/needs.ts';
import { outputOf } from '../support/process.ts';
import { startReplica } from '../support/replica.ts';
import { SimulatedLog } from '../support/simulated-log.ts';
import { newSqliteFile } from '../support/team.ts';
import { Client } from '../support/team-client.ts';
import { onBothDatabases } from '../support/team-databases.ts';
import { connectedMachine, newMachine } from '../support/test-machine.ts';
import { until } from '../support/until.ts';

onBothDatabases((newDatabase) => {
  test('servers that start together share one database, and a stop finishes what is under way', async () => {
    const [machine, database] = [newMachine(), await newDatabase()];
    const team = async (...args) => (await machine.json('team', ...args, '--database', database))[0];
    const [first, second, { token }] = await Promise.all([
      startReplica(machine, database),
      startReplica(machine, database),
      team('init', 'Acme'),
    ]);
    expect(await new Client(first.url).must('post', '/invitation', { token })).toMatchObject({ role: 'owner' });
    const { key, id } = await team('key', 'create', 'laptop');
    const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };

    const slow = request(`${first.url}/api/v1/me/records`, {
      method: 'POST',
      headers: { ...headers, expect: '100-continue' },
    });
    await once(slow, 'continue');
    first.child.kill('SIGTERM');
    await sleep(300);
    const [response] = await once(slow.end(JSON.stringify(new SimulatedLog(key).add(3).batch())), 'response');
    expect([response.resume().statusCode, (await first.finished).status]).toEqual([200, 0]);

    const device = new Client(second.url, headers);
    expect((await device.get('/me')).records).toBe(3);
    await team('key', 'revoke', id);
    expect((await device.call('get', '/me')).status).toBe(401);
  });
});

test('commands say what is wrong with a workspace or a database', async () => {
  const [machine, database] = [await connectedMachine(), newSqliteFile()];
  const team = async (...args) =>
    (await machine.gatelog(['team', ...args], { env: { GATELOG_DATABASE: database } })).stderr;
  expect(await team('key', 'create', 'x')).toContain('gatelog team init');
  expect([await team('init', 'Acme'), await team('init', 'Other')]).toEqual(['', '']);
  expect(await team('init', 'ACME')).toContain('already');
  expect(await team('key', 'create', 'x')).toContain('several workspaces');
  expect(await team('key', 'create', 'x', '--workspace', 'acme')).toBe('');
  expect(await team('policy', machine.write('bad.toml', 'preset = "lax"'), '--workspace', 'acme')).toContain('line 1');
  expect(await team('init', 'X', '--database', machine.path('~/.gatelog/ledger.db'))).toContain("server's alone");
});

test("a company's own authority is trusted once joined, by the daemon too, and by no variable", async () => {
  const [machine, database] = [await connectedMachine(), newSqliteFile()];
  const [cert, secret] = [machine.path('cert.pem'), machine.path('key.pem')];
  const certificate = '-x509 -newkey ed25519 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1'.split(' ');
  outputOf(await machine.run(needs('openssl'), ['req', ...certificate, '-out', cert, '-keyout', secret]), 'openssl');
  await machine.json('team', 'init', 'Acme', '--database', database);
  const [{ key }] = await machine.json('team', 'key', 'create', 'x', '--database', database);
  const { url } = await startReplica(machine, database, ['--tls-cert', cert, '--tls-key', secret]);
  const join = async (env) => (await machine.gatelog(['join', url], { input: key, env })).status;
  expect([await join({ NODE_TLS_REJECT_UNAUTHORIZED: '0' }), await join({ NODE_EXTRA_CA_CERTS: cert })]).toEqual([
    2, 0,
  ]);
  await machine.hook(machine.session().bash('ls'));
  await until('the daemon to sync', async () => (await machine.json('status'))[0].team.waiting === 0);
});
