import { randomUUID } from 'node:crypto';
import { expect, it, onTestFinished } from 'vitest';
import { verifyBundle } from '../../src/proof/verify-bundle.ts';
import { applyRetention } from '../../src/team/logs/retention.ts';
import { streamDue } from '../../src/team/siem/stream.ts';
import { serveLoopback } from '../support/loopback.ts';
import { newTeam, startServer } from '../support/team.ts';
import { onBothDatabases } from '../support/team-databases.ts';
import { until } from '../support/until.ts';
import { plantLog } from '../support/witnessed.ts';

const DAY = 86_400_000;
const many = (length: number, fields = {}) => Array.from({ length }, () => fields);

/** `answer` gives a status, or the body of a success. */
async function startSiem(answer: (records: number, nth: number) => number | object = () => ({})) {
  const [taken, token] = [new Map<string, string>(), `Bearer ${randomUUID()}`];
  const counts = { requests: 0, records: 0 };
  const { url, close } = await serveLoopback((request, body, response) => {
    expect([request.url, request.headers.authorization]).toEqual(['/v1/logs', token]);
    const records = JSON.parse(body).resourceLogs.flatMap(
      (each: { scopeLogs: { logRecords: [] }[] }) => each.scopeLogs[0]?.logRecords,
    );
    const reply = answer(records.length, ++counts.requests);
    if (typeof reply === 'number') return response.writeHead(reply).end();
    for (const record of records) taken.set(record.attributes[0].value.stringValue, record.body.stringValue);
    counts.records += records.length;
    return response.end(JSON.stringify(reply));
  });
  onTestFinished(close);
  return { taken, counts, token, destination: { url, headers: { authorization: token } } };
}

onBothDatabases((newDatabase) => {
  async function setUp() {
    const [database, vaultKey] = [await newDatabase(), randomUUID()];
    const server = await startServer(database, { vaultKey });
    const team = await newTeam(server);
    const state = async () => (await team.owner.get('/siem')).siem;
    const drained = () => until('the stream', async () => (await state()).waiting === 0);
    // A SQLite file has one server, whose turns overlap in the same way.
    const replica = async () => (database.includes('://') ? startServer(database, { vaultKey }) : server);
    return { server, team, state, drained, replica };
  }

  it('streams every record once from two replicas, through refusals and concurrent ingest', async () => {
    const { server, team, drained, replica } = await setUp();
    const siem = await startSiem((records, nth) => (nth === 2 ? 503 : records > 100 ? 413 : {}));
    const other = await replica();
    await (await plantLog(await newTeam(server, 'Other'))).add({});
    const logs = [await plantLog(team), await plantLog(team), await plantLog(team)];
    await team.owner.must('put', '/siem', siem.destination);
    await Promise.all(
      logs.map(async (log, at) => {
        for (let round = 0; round < 5; round++)
          await Promise.all([log.add(...many(40)), streamDue(at ? other : server)]);
      }),
    );
    await drained();
    const stored = await server.store.db
      .selectFrom('records')
      .innerJoin('logs', 'id', 'log')
      .selectAll()
      .where('logs.workspace', '=', team.workspace.id)
      .execute();
    expect(siem.taken).toEqual(new Map(stored.map(({ origin, seq, body }) => [`${origin}/${seq}`, body])));
    expect(siem.counts.records).toBe(stored.length);
    expect(JSON.stringify(await server.store.db.selectFrom('siems').selectAll().execute())).not.toContain(siem.token);
  });

  it("goes on after a dead replica's turn, and seals a gap for what the receiver drops", async () => {
    const { server, team, state } = await setUp();
    const siem = await startSiem(() => ({ partialSuccess: { rejectedLogRecords: '2' } }));
    await team.owner.must('put', '/siem', siem.destination);
    await server.store.db
      .updateTable('siems')
      .set({ holder: 'dead', due: Date.now() + 30_000 })
      .execute();
    await (await plantLog(team)).add({});
    expect(await streamDue(server)).toBe(false);
    expect(await streamDue(server, Date.now() + 31_000)).toBe(true);
    expect((await state()).failure).toMatch(/dropped 2/);
    expect(JSON.stringify(await team.owner.get('/records?type=gap'))).toContain('siem-rejected');
  });

  it('erases by age on arrival, never ahead of the SIEM, and keeps every proof', async () => {
    const { server, team, drained } = await setUp();
    const [log, untouched] = [await plantLog(team), await plantLog(await newTeam(server, 'Other'))];
    const kept = async ({ id } = log) =>
      (
        await server.store.db
          .selectFrom('records')
          .select('seq')
          .where('log', '=', id)
          .where('body', 'is not', null)
          .execute()
      ).length;
    await team.owner.must('put', '/settings', { retentionDays: 30 });
    await untouched.add({});
    await log.add(...many(37, { session: 'old' }));
    const receipt = await team.owner.get(`/records/${log.id}/3/receipt`);
    await applyRetention(server.store, Date.now() + DAY);
    await log.add(...many(5, { time: '2001-01-01T00:00:00.000Z' }));
    await applyRetention(server.store, Date.now() + 29 * DAY);
    expect(await kept()).toBe(42);

    let isUp = false;
    await team.owner.must('put', '/siem', (await startSiem(() => (isUp ? {} : 503))).destination);
    await applyRetention(server.store, Date.now() + 32 * DAY);
    expect(await kept()).toBe(42);
    isUp = true;
    await drained();
    await applyRetention(server.store, Date.now() + 32 * DAY);
    expect([await kept(), await kept(untouched)]).toEqual([5, 1]);
    expect((await team.owner.get('/sessions')).sessions).toMatchObject([{ session: `session-${log.id}` }]);

    await log.add({});
    const own = await server.store.db
      .selectFrom('logs')
      .select('id')
      .where('origin', '=', team.workspace.identity.origin)
      .executeTakeFirstOrThrow();
    const exported = async (id: number) =>
      (await fetch(`${server.url}/api/v1/export?format=bundle&log=${id}`, { headers: team.owner.headers })).json();
    const bundles = [
      receipt,
      await team.owner.get(`/records/${log.id}/38/receipt`),
      await exported(log.id),
      await exported(own.id),
    ];
    expect(bundles.map((bundle) => verifyBundle(JSON.stringify(bundle)))).toMatchObject([
      { ok: true },
      { ok: true },
      { ok: true, records: 6 },
      { ok: true },
    ]);
    expect(JSON.stringify(bundles[3])).toMatch(/retention\.applied/);
  });
});
