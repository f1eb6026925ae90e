import { expect, test } from 'vitest';
import { foundWorkspace } from '../../src/team/found-workspace.ts';
import { newTeam, startServer } from '../support/team.ts';
import { Client } from '../support/team-client.ts';
import { onBothDatabases } from '../support/team-databases.ts';

const password = 'correct horse staple';

onBothDatabases((newDatabase) => {
  test('an invitation works once, and its password signs in and out', async () => {
    const server = await startServer(await newDatabase());
    const { token } = await foundWorkspace(server.store, 'Acme');
    const ada = new Client(server.url);
    expect(await ada.must('post', '/invitation', { token })).toEqual({ workspace: 'Acme', role: 'owner', email: null });
    expect((await ada.call('post', '/invitation/accept', { token, email: 'a@x.test', password: 'short' })).status).toBe(
      400,
    );
    const both = [1, 2].map(() => ada.call('post', '/invitation/accept', { token, email: 'Ada@x.test', password }));
    expect((await Promise.all(both)).map(({ status }) => status).sort()).toEqual([200, 401]);
    expect(await ada.get('/caller')).toMatchObject({ place: 'Acme', permissions: expect.arrayContaining(['manage']) });

    const stolen = new Client(server.url, { ...ada.headers });
    await ada.must('post', '/sign-out');
    expect((await stolen.call('get', '/caller')).status).toBe(401);
    expect((await ada.call('post', '/sign-in', { email: 'ada@x.test', password: 'not this one' })).status).toBe(401);
    await ada.must('post', '/sign-in', { workspace: 'ACME', email: 'ADA@x.test', password });
    const { records } = await ada.get('/records?order=asc');
    expect(records.map(({ type }) => type)).toEqual(['policy.saved', 'member.invited', 'member.joined']);
  });

  test('passwords cannot be guessed in bulk, and the refusals do not tell who has an account', async () => {
    const server = await startServer(await newDatabase());
    const { token } = await foundWorkspace(server.store, 'Acme', 'ada@x.test');
    const ada = new Client(server.url);
    await ada.must('post', '/invitation/accept', { token, password });
    const guessed = async (email) => {
      const guesses = Array.from({ length: 12 }, (_, at) =>
        ada.call('post', '/sign-in', { email: at % 2 ? email.toUpperCase() : email, password: `guess ${at}` }),
      );
      return (await Promise.all(guesses)).sort((a, b) => a.status - b.status);
    };
    const known = await guessed('ada@x.test');
    expect(known.map(({ status }) => status)).toEqual([...Array(10).fill(401), 429, 429]);
    expect(await guessed('nobody@x.test')).toEqual(known);

    const signIn = async () => (await ada.call('post', '/sign-in', { email: 'ada@x.test', password })).status;
    expect(await signIn()).toBe(429);
    const { db } = server.store;
    await db
      .updateTable('attempts')
      .set({ since: Date.now() - 16 * 60_000 })
      .execute();
    expect([await signIn(), await db.selectFrom('attempts').selectAll().execute()]).toEqual([200, []]);
  });

  test('a key is stored hashed, and goes with its member', async () => {
    const team = await newTeam(await startServer(await newDatabase()));
    const viewer = await team.member('viewer');
    const { key } = await team.owner.must('post', '/keys', { name: 'laptop', member: viewer.email });
    const device = new Client(team.server.url, { authorization: `Bearer ${key}` });
    expect(await device.get('/me')).toMatchObject({ workspace: 'Acme', records: 0 });
    expect(JSON.stringify(await team.server.store.db.selectFrom('keys').selectAll().execute())).not.toContain(
      key.slice(4),
    );
    await team.owner.must('delete', `/members/${viewer.id}`);
    expect((await device.call('get', '/me')).status).toBe(401);
    expect((await viewer.call('get', '/caller')).status).toBe(401);
  });

  test('members come in pages, and are found by address or id within their workspace', async () => {
    const team = await newTeam(await startServer(await newDatabase()));
    const [viewer, foreign] = [await team.member('viewer'), (await newTeam(team.server, 'Other')).owner];
    const found = (query) => team.owner.get(`/members?${query}`);
    expect(await found('limit=1&q=example')).toMatchObject({ members: [{ id: team.owner.id }], next: 1 });
    for (const query of ['limit=1&offset=1&q=example', 'q=VIEWER', `ids=${viewer.id},${foreign.id}`]) {
      expect(await found(query)).toEqual({ members: [expect.objectContaining({ id: viewer.id })] });
    }
  });

  test('the last owner stays', async () => {
    const { owner } = await newTeam(await startServer(await newDatabase()));
    expect((await owner.call('delete', `/members/${owner.id}`)).status).toBe(409);
    expect((await owner.call('put', `/members/${owner.id}`, { role: 'viewer' })).status).toBe(409);
  });

  test('the policy has versions, and a stale draft is refused', async () => {
    const { owner } = await newTeam(await startServer(await newDatabase()));
    const text = 'preset = "strict"\n';
    expect(await owner.must('put', '/policy', { text, version: '1' })).toMatchObject({ text, version: '2' });
    expect((await owner.call('put', '/policy', { text, version: '1' })).status).toBe(409);
    await owner.must('put', '/settings', { holdsInOutage: 'open' });
    expect(await owner.get('/policy/versions/3')).toMatchObject({ text, actor: owner.id });
  });
});
