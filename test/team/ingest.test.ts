import { expect, test } from 'vitest';
import { parseCheckpoint } from '../../src/proof/checkpoint.ts';
import { cosignedAt } from '../../src/proof/cosignature.ts';
import { leafHash } from '../../src/proof/merkle.ts';
import { toBase64 } from '../../src/proof/primitives.ts';
import { parseVerifierKey } from '../../src/proof/verifier-key.ts';
import { sumFreshTallies } from '../../src/team/logs/tallies.ts';
import { noise } from '../support/fake-secrets.ts';
import { SimulatedLog } from '../support/simulated-log.ts';
import { newTeam, startServer } from '../support/team.ts';
import { onBothDatabases } from '../support/team-databases.ts';

onBothDatabases((newDatabase) => {
  async function setUp() {
    const team = await newTeam(await startServer(await newDatabase()));
    const device = await team.key();
    const send = (batch) => device.call('post', '/me/records', batch);
    const witnessed = async () => (await device.get('/me')).records;
    return { team, device, send, witnessed, log: new SimulatedLog(device.key) };
  }

  test('a batch is cosigned, and shows in every report', async () => {
    const { team, device, send, log } = await setUp();
    await send(log.add(150).batch());
    const { body } = await send(log.add(150).batch(150));
    const { verifier, records } = await device.get('/me');
    expect(records).toBe(300);
    expect(cosignedAt(parseCheckpoint(body.cosigned), parseVerifierKey(verifier))).toBeCloseTo(Date.now() / 1000, -2);
    expect((await team.owner.get('/sessions')).sessions.map(({ records }) => records).sort()).toEqual([100, 200]);
    const { buckets } = await team.owner.get('/overview?hours=168&buckets=1');
    expect(buckets[0].calls).toEqual({ pass: 149, watch: 1 });
    expect((await team.owner.get('/records?rule=Pushes')).records).toMatchObject([{ seq: 100 }]);
    expect((await team.owner.get('/records?q=grep&type=tool&limit=1000')).records).toHaveLength(60);
    expect(await (await fetch(`${team.server.url}/metrics`)).text()).toContain('\ngatelog_records_total 300\n');
  });

  test('each filter finds the same across a workspace as in one log, and nothing of another workspace', async () => {
    const { team } = await setUp();
    for (const device of [await team.key(), await (await newTeam(team.server, 'Other')).key()]) {
      const log = new SimulatedLog(device.key)
        .add(2, { session: 'first' })
        .add(1, { decision: 'wall', rules: ['Pushes'] })
        .add(1, { type: 'gap' })
        .add(1, { type: 'claim.judged', session: 'Équipe' });
      await device.must('post', '/me/records', log.batch());
    }
    const [{ log }] = (await team.owner.get('/records?type=gap')).records;
    const expected = {
      'session=first': [1, 0],
      'type=tool.requested': [2, 0],
      'type=tool.completed&since=1': [1],
      'type=gap': [3],
      'type=claim': [4],
      'type=claim.judged&since=1': [4],
      'decision=hold,wall': [2],
      'decision=pass,wall&type=tool&order=asc': [0, 2],
      'rule=Pushes': [2],
      'q=ÉQUIPE': [4],
      'until=1': [],
    };
    for (const [query, seqs] of Object.entries(expected)) {
      for (const path of [`/records?${query}`, `/records?${query}&log=${log}`]) {
        expect((await team.owner.get(path)).records, path).toMatchObject(seqs.map((seq) => ({ log, seq })));
      }
    }
  });

  test("a workspace's sums are those of its logs, before and after they are summed", async () => {
    const { team, send, log } = await setUp();
    const [second, foreign] = [await team.key(), await (await newTeam(team.server, 'Other')).key()];
    const calls = async (query = '') => (await team.owner.get(`/overview?hours=24&buckets=1${query}`)).buckets[0].calls;
    await send(log.add(10).batch());
    await sumFreshTallies(team.server.store);
    for (const each of [second, foreign])
      await each.must('post', '/me/records', new SimulatedLog(each.key).add(4).batch());
    expect(await calls()).toEqual({ pass: 7 });
    await Promise.all([1, 2].map(() => sumFreshTallies(team.server.store)));
    const { logs } = (await team.owner.get('/keys')).keys.find(({ id }) => id === second.id);
    expect([await calls(), await calls(`&log=${logs}`)]).toEqual([{ pass: 7 }, { pass: 2 }]);
  });

  test('batches that repeat, overlap, race, or come late or early store each record once', async () => {
    const { team, send, witnessed, log } = await setUp();
    const [first, overlapping, early] = [log.add(20).batch(), log.add(20).batch(10), log.add(20).batch(50)];
    expect((await Promise.all([first, first, first].map(send))).map(({ body }) => body.size)).toEqual([20, 20, 20]);
    expect((await send(early)).body).toEqual({ size: 20 });
    expect((await send(overlapping)).body.size).toBe(40);
    expect((await send(first)).body).toEqual({ size: 40 });
    expect(await witnessed()).toBe(40);
    expect((await team.owner.get('/sessions')).sessions).toMatchObject([{ records: 40 }]);
    expect(await team.problems()).toEqual([]);
  });

  test('nothing is stored that the checkpoint does not sign', async () => {
    const { team, device, send, witnessed, log } = await setUp();
    const batch = log.add(5).batch();
    const edited = batch.records.map(({ body }) => ({ body: body.replace('"Read"', '"Edit"') }));
    expect((await send({ ...batch, key: new SimulatedLog(device.key).signer.key.text })).status).toBe(422);
    for (const records of [edited, batch.records.slice(0, 4), batch.records.toReversed(), [{ body: '\0' }]]) {
      expect((await send({ ...batch, records })).status).toBe(409);
    }
    expect(await witnessed()).toBe(0);
    expect(await team.problems()).toEqual(['fork']);
  });

  test("a key cannot take over another device's log with what a reader can see of it", async () => {
    const { team, send, witnessed, log } = await setUp();
    const batch = log.add(5).batch();
    await send(batch);
    expect((await (await team.key()).call('post', '/me/records', batch)).status).toBe(403);
    expect(await witnessed()).toBe(5);
  });

  test('a body that is held back raises a problem', async () => {
    const { team, send, log } = await setUp();
    const batch = log.add(5).batch();
    expect(
      (await send({ ...batch, records: batch.records.with(2, { leaf: toBase64(leafHash(batch.records[2].body)) }) }))
        .status,
    ).toBe(200);
    expect(await team.problems()).toEqual(['withheld']);
  });

  test('odd records are stored as they are, and hold up nothing', async () => {
    const { team, send, witnessed, log } = await setUp();
    const names = [
      'session',
      'tool',
      'type',
      'host',
      'actor',
      'decision',
      'time',
      'review',
      'operation',
      'plan',
      'verdict',
    ];
    for (const value of ['a\0b', '\ud800', noise(9000), '𝄞'.repeat(900), "'; --", 7, null, { toString: 1 }, ['\0']]) {
      for (const name of [...names, 'rules']) log.add(1, { decision: 'wall', [name]: value });
      const all = {
        ...Object.fromEntries(names.map((name) => [name, value])),
        rules: [value],
        guard: value,
        request: value,
      };
      for (const type of ['review.opened', 'operation.begun', 'plan.proposed', 'prune']) {
        log.add(1, { ...all, type, response: 'flag', erased: 'records', ranges: [[value, value]] });
      }
    }
    expect((await send(log.batch())).status).toBe(200);
    expect(await witnessed()).toBe(log.tree.size);
    expect((await team.owner.get('/records?limit=1000')).records.some(({ tool }) => tool === 'a\0b')).toBe(true);
    for (const path of ['/sessions', '/overview', '/reviews', '/connections', '/operations', '/plans'])
      await team.owner.get(path);
  });

  test('a quota takes what fits, and the rest once it is raised', async () => {
    const { team, send, witnessed, log } = await setUp();
    await team.owner.must('put', '/settings', { recordsPerDay: 20 });
    expect((await send(log.add(50).batch())).body).toEqual({ size: 20 });
    expect((await send(log.batch(20))).status).toBe(429);
    expect(await team.problems()).toEqual(['quota']);
    await team.owner.must('put', '/settings', { recordsPerDay: 50 });
    expect((await send(log.batch(20))).body.cosigned).toBeDefined();
    expect([await witnessed(), await team.problems()]).toEqual([50, []]);
  });

  test('a key that sends too often is slowed, and still gets the policy', async () => {
    const { team, device, send, log } = await setUp();
    await team.owner.must('put', '/settings', { requestsPerMinute: 2 });
    const answers = await Promise.all([1, 2, 3, 4, 5].map(() => send(log.batch())));
    expect(answers.map(({ status }) => status)).toContain(429);
    expect((await device.must('post', '/me/check-in', {})).policy).toBeDefined();
  });
});
