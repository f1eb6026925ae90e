// Made from the route table, so a new route is tested as soon as it exists. One with a parameter needs a sample here.
import { expect, test } from 'vitest';
import { ROUTES } from '../../src/api/routes/all.ts';
import { TEAM_ROUTES } from '../../src/api/team/routes/all.ts';
import { GRACE_MS, matchDue } from '../../src/team/witnesses/match.ts';
import { SimulatedLog } from '../support/simulated-log.ts';
import { newTeam, startServer } from '../support/team.ts';
import { Client } from '../support/team-client.ts';
import { onBothDatabases } from '../support/team-databases.ts';
import { deliver, minutesAgo, pushEvent } from '../support/witnessed.ts';

const nameOf = ({ method, path }) => `${method} ${path}`;
const ALL = [...ROUTES, ...TEAM_ROUTES];
const GUARDED = ALL.filter(({ needs }) => needs !== 'nothing');

const MAY = {
  owner: ['read', 'operate', 'decide', 'policy', 'manage'],
  reviewer: ['read', 'operate', 'decide'],
  viewer: ['read'],
  device: ['device'],
};

/** Each proves its caller by other means, or is a way to sign in. */
const OPEN =
  /^(post \/(invitation(\/accept)?|sign-in|oidc\/start|witnesses\/\{id\}\/events)|get \/(sign-in|oidc\/callback))$/;

/** They change nothing but the caller's own session. */
const HARMLESS = /^post \/(policy\/(draft|trial|replay)|integrity|sign-out)$/;

/** Their parameter is a name within the caller's own workspace. */
const OWN_NAMES = /^\/(credentials|me\/commits)\//;

const MARK = 'private-marker';

const BODIES = {
  'post /reviews/{id}/answer': { status: 'approved' },
  'put /credentials/{name}': { value: 'other' },
  'put /keys/{id}': { member: 'owner1@example.com' },
  'put /members/{id}': { role: 'viewer' },
};

/** A workspace with one of everything, each marked. Gives the parameters that name them, by the start of a path. */
async function furnish(team) {
  const [device, member] = [await team.key(null, MARK), await team.member('viewer', [MARK])];
  const log = new SimulatedLog(device.key)
    .add(2, { session: MARK, host: MARK, decision: 'wall', rules: [MARK] })
    .add(1, { type: 'operation.begun', operation: 'op1', contract: MARK })
    .add(1, { type: 'plan.proposed', plan: 'plan1', session: MARK });
  await device.must('post', '/me/records', log.batch());
  const hold = { request: 'r', attempt: 'a', host: 'h', actor: 'a', session: MARK, tool: MARK, rules: [] };
  const { id: review } = await device.must('post', '/me/holds', hold);
  await device.call('post', '/me/records', new SimulatedLog(device.key).batch());
  await team.owner.must('put', '/policy', { text: `# ${MARK}`, version: '1' });
  await team.owner.must('put', '/settings', { webhook: `${team.server.url}/${MARK}` });
  const witness = await team.owner.must('post', '/witnesses', { kind: 'github', name: MARK });
  await deliver(witness, 'push', pushEvent(MARK, minutesAgo(30), 'b'.repeat(40)));
  await matchDue(team.server.store, Date.now() + 2 * GRACE_MS);
  const [sighting] = (await team.owner.get('/sightings')).sightings;
  await team.owner.must('put', `/credentials/${MARK}`, { value: MARK });
  const [{ logs }] = (await team.owner.get('/keys')).keys;
  const ids = {
    reviews: review,
    me: review,
    members: member.id,
    keys: device.id,
    operations: 'op1',
    plans: 'plan1',
    witnesses: witness.id,
    sightings: sighting.id,
  };
  const named = {
    log: logs[0],
    seq: 0,
    session: MARK,
    version: 2,
    device: device.id,
    kind: 'new-log',
    name: MARK,
    commit: 'a'.repeat(40),
  };
  const fill = ({ path }) =>
    path.replace(/\{(\w+)\}/g, (_, name) => {
      const value = name === 'id' ? ids[path.split('/')[1]] : named[name];
      if (value === undefined) throw new Error(`Add a sample for ${name} of ${path}.`);
      return value;
    });
  return { fill, log: logs[0], device };
}

const bodyFor = (route) => BODIES[nameOf(route)] ?? (route.body && {});

test('few routes are open to all, and none that changes things is open to a viewer', () => {
  expect(
    ALL.filter(({ needs }) => needs === 'nothing')
      .map(nameOf)
      .filter((name) => !OPEN.test(name)),
  ).toEqual([]);
  const changing = ALL.filter(({ needs, method }) => needs === 'read' && method !== 'get');
  expect(changing.map(nameOf).filter((name) => !HARMLESS.test(name))).toEqual([]);
  expect(ALL.filter(({ needs, path }) => (needs === 'device') !== /^\/me(\/|$)/.test(path)).map(nameOf)).toEqual([]);
});

onBothDatabases((newDatabase) => {
  test('every route lets in the roles that it should, and no other', async () => {
    const team = await newTeam(await startServer(await newDatabase(), { vaultKey: 'v'.repeat(32) }));
    const { fill } = await furnish(team);
    const strangers = [{}, { authorization: 'Bearer glk_unknown' }, { cookie: 'gatelog_team=unknown' }];
    const wrong = [];
    for (const route of GUARDED) {
      const statusFor = async (client) => (await client.call(route.method, fill(route), bodyFor(route))).status;
      for (const headers of strangers) {
        if ((await statusFor(new Client(team.server.url, { ...headers }))) !== 401)
          wrong.push(`a stranger: ${nameOf(route)}`);
      }
      for (const [role, permissions] of Object.entries(MAY)) {
        const status = await statusFor(role === 'device' ? await team.key() : await team.member(role));
        const isRight = permissions.includes(route.needs) ? ![401, 403, 500].includes(status) : status === 403;
        if (!isRight) wrong.push(`${role}: ${nameOf(route)} gave ${status}`);
      }
    }
    expect(wrong).toEqual([]);
  });

  test('no route shows or changes anything of another workspace', async () => {
    const server = await startServer(await newDatabase(), { vaultKey: 'v'.repeat(32) });
    const [first, second] = [await newTeam(server, 'First'), await newTeam(server, 'Second')];
    const { fill, log, device } = await furnish(first);
    const sealed = async () => (await first.owner.get('/records?limit=1000')).records.length;
    const [before, wrong] = [await sealed(), []];
    for (const route of GUARDED.filter(({ needs }) => needs !== 'reveal')) {
      const caller = route.needs === 'device' ? await second.key() : await second.member('owner');
      const paths = [fill(route), ...(route.query?.shape.log ? [`${fill(route)}?log=${log}`] : [])];
      for (const path of paths) {
        const { status, body } = await caller.call(route.method, path, bodyFor(route));
        const namesTheirs = path !== route.path && !OWN_NAMES.test(path);
        if (JSON.stringify(body ?? '').includes(MARK) && !OWN_NAMES.test(path)) wrong.push(`${nameOf(route)} shows it`);
        if (namesTheirs && status !== 404 && status !== 501) wrong.push(`${route.method} ${path} gave ${status}`);
        // The sample is real: its own workspace finds it.
        const own =
          namesTheirs &&
          route.method === 'get' &&
          (await (route.needs === 'device' ? device : first.owner).call('get', path));
        if (own && own.status !== 200 && own.status !== 501) wrong.push(`${path} gave its owner ${own.status}`);
      }
    }
    expect(wrong).toEqual([]);
    expect(await sealed()).toBe(before);
  });
});

test('a key stays a key beside a cookie, and another site is refused', async () => {
  const team = await newTeam(await startServer());
  const as = (headers) => new Client(team.server.url, { ...team.owner.headers, ...headers }).call('get', '/members');
  expect((await as((await team.key()).headers)).status).toBe(403);
  expect((await as({ origin: 'https://other.test' })).status).toBe(403);
});

test.each([
  ['get', '/me/holds/none', undefined],
  ['get', `/me/commits/${'a'.repeat(40)}`, undefined],
  ['post', '/me/verifications', { contract: 'none', operation: 'op', parameters: {} }],
])('a key is slowed at %s %s too', async (method, path, body) => {
  const team = await newTeam(await startServer());
  await team.owner.must('put', '/settings', { requestsPerMinute: 1 });
  const device = await team.key();
  const statuses: number[] = [];
  // A new minute may begin between two of them.
  for (let made = 0; made < 3; made++) statuses.push((await device.call(method, path, body)).status);
  expect(statuses.slice(1)).toContain(429);
  expect(statuses[0]).not.toBe(429);
});
