import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { subtreesAround } from '../../src/ledger/query-proofs.ts';
import { rootOf } from '../../src/proof/merkle.ts';
import { toBase64 } from '../../src/proof/primitives.ts';
import { openStore } from '../../src/team/store/open.ts';
import { startPostgres } from '../support/postgres.ts';
import { startReplica } from '../support/replica.ts';
import { SimulatedLog } from '../support/simulated-log.ts';
import { newTeam } from '../support/team.ts';
import { Client } from '../support/team-client.ts';
import { newMachine } from '../support/test-machine.ts';
import { until } from '../support/until.ts';

const [DEVICES, ROUNDS, EACH_ROUND] = [200, 4, 12];
const HOLD = { request: 'r', host: 'h', actor: 'a', session: 's', tool: 'Bash', rules: ['Pushes'] };
const RUN_MS = 150_000;

async function twoReplicas() {
  const [cluster, machine] = [await startPostgres(), newMachine()];
  onTestFinished(cluster.stop);
  const replicas = await Promise.all([1, 2].map(() => startReplica(machine, cluster.connectionString)));
  const store = await openStore(cluster.connectionString);
  onTestFinished(() => store.close());
  return { cluster, replicas, store, team: await newTeam({ store, url: replicas[0].url }) };
}

test('a killed replica and a crashed database lose and double nothing', { timeout: 2 * RUN_MS }, async () => {
  const { cluster, replicas, store, team } = await twoReplicas();
  const devices = [];
  for (let made = 0; made < DEVICES; made++) devices.push(await team.key());
  const deadline = Date.now() + RUN_MS;
  let [turn, failures, batches] = [0, 0, 0];

  /** As behind a load balancer that goes by turns, and knows of no failure. */
  async function insist(client, path, body) {
    while (Date.now() < deadline) {
      const answer = await new Client(replicas[turn++ % 2].url, client.headers)
        .call('post', path, body)
        .catch(() => undefined);
      if (answer?.status === 200) return answer.body;
      expect(answer?.status ?? 500).toBeGreaterThanOrEqual(500);
      failures++;
      await sleep(50 + Math.random() * 400);
    }
    throw new Error('The server did not come back.');
  }

  const logs = devices.map(({ key }) => new SimulatedLog(key));
  const approved = [];
  for (const [at, device] of devices.slice(0, 20).entries()) {
    await insist(device, '/me/records', logs[at].batch());
    approved.push((await insist(device, '/me/holds', { ...HOLD, attempt: 'first' })).id);
    await team.owner.must('post', `/reviews/${approved[at]}/answer`, { status: 'approved' });
  }

  const used = [];
  const sending = devices.map(async (device, at) => {
    for (let [round, cursor] = [0, 0]; round < ROUNDS; round++, batches++) {
      const attempts = at < approved.length && round === 1 + (at % 2) ? ['a', 'b', 'c'] : [];
      const asking = attempts.map((attempt) => insist(device, '/me/holds', { ...HOLD, attempt }));
      const [{ size }, ...replies] = await Promise.all([
        insist(device, '/me/records', logs[at].add(EACH_ROUND).batch(cursor)),
        ...asking,
      ]);
      used.push(...replies.filter(({ status }) => status === 'used').map(({ id }) => id));
      // What was acknowledged before a failure is still there after it.
      expect(size).toBe(cursor + EACH_ROUND);
      cursor = size;
    }
  });
  async function breakThings() {
    await until('a third of the run', () => batches > (DEVICES * ROUNDS) / 3, RUN_MS);
    replicas[0].child.kill('SIGKILL');
    await until('half of the run', () => batches > (DEVICES * ROUNDS) / 2, RUN_MS);
    await cluster.crashAndRestart();
    return batches;
  }
  const [doneAtRestart] = await Promise.all([breakThings(), ...sending]);

  expect(doneAtRestart).toBeLessThan(DEVICES * ROUNDS);
  expect(failures).toBeGreaterThan(0);
  expect(used.sort()).toEqual(approved.sort());
  const total = DEVICES * ROUNDS * EACH_ROUND;
  const [counts] = await cluster.query(`SELECT
    (SELECT count(*) FROM records WHERE type LIKE 'tool.%')::int AS records,
    (SELECT sum(count) FROM tallies WHERE host = 'claude-code')::int AS tallied,
    (SELECT sum((summary::json->>'records')::int) FROM sessions)::int AS summed,
    (SELECT count(*) FROM records WHERE type = 'review.used')::int AS spent,
    (SELECT count(*) FROM problems)::int AS problems`);
  expect(counts).toEqual({ records: total, tallied: total, summed: total, spent: approved.length, problems: 0 });
  const { hosts } = await new Client(replicas[1].url, team.owner.headers).get('/connections');
  expect(hosts).toContainEqual(expect.objectContaining({ host: 'claude-code', records: total }));
  const stored = await store.db.selectFrom('logs').select(['id', 'device', 'size']).execute();
  for (const [at, { id: device }] of devices.entries()) {
    const { id, size } = stored.find((log) => log.device === device);
    const root = rootOf(await subtreesAround(store.queries, id, [], size), size);
    expect(toBase64(root)).toBe(toBase64(logs[at].tree.root()));
  }
});

test('a change on one replica reaches a page on the other, also after the database restarts', async () => {
  const { cluster, replicas, team } = await twoReplicas();
  const device = await team.key();
  const log = new SimulatedLog(device.key);
  const leaving = new AbortController();
  onTestFinished(() => leaving.abort());
  const stream = await fetch(`${replicas[1].url}/api/v1/changes`, {
    headers: team.owner.headers,
    signal: leaving.signal,
  });
  let heard = 0;
  stream.body.pipeTo(new WritableStream({ write: () => void heard++ })).catch(() => undefined);
  const isListening = async () =>
    (await cluster.query("SELECT 1 FROM pg_stat_activity WHERE query LIKE 'LISTEN%'")).length;
  for (const from of [0, 1]) {
    await until('the listener', isListening);
    await sleep(600);
    const before = heard;
    await device.must('post', '/me/records', log.add(1).batch(from));
    await until('the change', () => heard > before);
    if (from === 0) await cluster.crashAndRestart();
  }
  cluster.stop();
  const statuses = ['healthz', 'readyz'].map(async (path) => (await fetch(`${replicas[1].url}/${path}`)).status);
  expect(await Promise.all(statuses)).toEqual([200, 503]);
});
