import { expect, test } from 'vitest';
import { outputOf } from '../support/process.ts';
import { SimulatedLog } from '../support/simulated-log.ts';
import { newSqliteFile, newTeam, startServer } from '../support/team.ts';
import { Client } from '../support/team-client.ts';
import { onBothDatabases } from '../support/team-databases.ts';
import { newMachine } from '../support/test-machine.ts';

/** A device that has joined. Gives the way to have a call held, which gives the review's id. */
async function holding({ server }, key) {
  const device = new Client(server.url, { authorization: `Bearer ${key}` });
  await device.must('post', '/me/records', new SimulatedLog(key).batch());
  const call = { attempt: 'a', host: 'h', actor: 'a', session: 's', tool: 't', rules: [] };
  return async (request) => (await device.must('post', '/me/holds', { ...call, request })).id;
}

const approve = async (member, id) =>
  (await member.call('post', `/reviews/${id}/answer`, { status: 'approved' })).status;

test("a key from the command line says that it is nobody's, until it is assigned", async () => {
  const [machine, database] = [newMachine(), newSqliteFile()];
  const team = await newTeam(await startServer(database));
  const ada = await team.member('reviewer');
  const keys = async (...args) =>
    outputOf(await machine.gatelog(['team', 'key', ...args, '--database', database]), 'team key');
  expect(await keys('create', 'hers', '--member', ada.email)).not.toContain("nobody's");
  const said = await keys('create', 'laptop');
  expect(said).toContain('can approve their own crossings');
  expect(await keys('list')).toMatch(/laptop +nobody/);

  const hold = await holding(team, said.trim().split('\n').at(-1));
  const [first, second] = [await hold('first'), await hold('second')];
  expect(await approve(ada, first)).toBe(200);
  await keys('assign', /key assign (\S+)/.exec(said)?.[1], '--member', ada.email);
  expect([await approve(ada, second), await approve(ada, await hold('third'))]).toEqual([403, 403]);
  expect(await keys('list')).toMatch(new RegExp(`laptop +${ada.email}`));
});

onBothDatabases((newDatabase) => {
  test("a key is its maker's, and giving it away frees none of its open reviews", async () => {
    const team = await newTeam(await startServer(await newDatabase()));
    const [{ owner }, other] = [team, await team.member('reviewer')];
    const { id, key } = await owner.must('post', '/keys', { name: 'laptop' });
    const hold = await holding(team, key);
    const before = await hold('before');
    expect((await owner.call('put', `/keys/${id}`, { member: null })).status).toBe(400);
    await owner.must('put', `/keys/${id}`, { member: other.email });
    expect([await approve(owner, before), await approve(other, await hold('after'))]).toEqual([403, 403]);
    expect((await owner.get('/records?type=device.assigned')).records).toMatchObject([
      { device: id, member: other.id, actor: owner.id },
    ]);
  });

  test('devices come in pages, with problems first, and are found by name, member or log', async () => {
    const team = await newTeam(await startServer(await newDatabase()));
    const { owner } = team;
    const ada = await team.member('viewer');
    const [troubled, hers, revoked] = [
      await team.key(null, 'Troubled'),
      await team.key(ada.id, 'Émile 100%'),
      await team.key(null, 'old'),
    ];
    await troubled.must('post', '/me/records', new SimulatedLog(troubled.key).add(2).batch());
    await troubled.call('post', '/me/records', new SimulatedLog(troubled.key).batch());
    await revoked.must('post', '/me/records', new SimulatedLog(revoked.key).add(3, { type: 'gap' }).batch());
    await owner.must('delete', `/keys/${revoked.id}`);

    const [first, second] = [await owner.get('/keys?limit=2'), await owner.get('/keys?limit=2&offset=2')];
    expect([first.keys[0].id, first.next, second.next]).toEqual([troubled.id, 2, undefined]);
    expect([first.keys[1].id, second.keys[0].id].sort()).toEqual([hers.id, revoked.id].sort());
    const found = async (query, by = owner) =>
      (await by.get(`/keys?${new URLSearchParams(query)}`)).keys.map(({ id }) => id);
    for (const q of ['ÉMILE', '%', ada.email]) expect(await found({ q })).toEqual([hers.id]);
    const logs = `${first.keys[0].logs},999`;
    expect([await found({ logs }), await found({ logs }, (await newTeam(team.server, 'Other')).owner)]).toEqual([
      [troubled.id],
      [],
    ]);
    expect(await owner.get('/fleet')).toEqual({ devices: 2, heard: 1, records: 5, gaps: 3 });
  });
});
