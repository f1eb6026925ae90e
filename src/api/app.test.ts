import { describe, expect, test } from 'vitest';
import { GatelogError } from '../event/error.ts';
import { decideReview, meetReview } from '../guard/reviews.ts';
import { newIdentity } from '../ledger/identity.ts';
import { Ledger } from '../ledger/ledger.ts';
import { emptyDatabase } from '../ledger/open.ts';
import { queriesOn } from '../ledger/tables.ts';
import { createApp } from './app.ts';
import { WINDOW } from './queries/search-records.ts';
import { ROUTES } from './routes/all.ts';
import { isPersonal, PERMISSIONS } from './schemas/caller.ts';

const ORIGIN = 'http://localhost:4100';

function server({ permissions = [...PERMISSIONS], logs = [1], present = true, known = true } = {}) {
  const ledger = new Ledger(emptyDatabase(), newIdentity());
  const access = {
    caller: { actor: 'u_1', place: 'here', permissions, features: [] },
    db: queriesOn(ledger.db),
    logs,
    async person() {
      if (present) return { actor: 'u_1', via: 'passphrase' };
      throw new GatelogError('person-needed', 'Who?', '');
    },
    decideReview: async ({ id }, answer) => decideReview(ledger, id, answer),
    abilities: new Proxy({}, { get: () => ({}) }),
  };
  const admit = async () => (known ? access : Promise.reject(new GatelogError('unknown-caller', 'Who?', '')));
  const app = createApp({ origins: [ORIGIN], admit });
  const ask = (path, { method = 'GET', body = undefined, headers = {} } = {}) =>
    app.request(`${ORIGIN}/api/v1${path.replace(/\{\w+\}/g, '1')}`, {
      method: method.toUpperCase(),
      body: body && JSON.stringify(body),
      headers: { host: 'localhost:4100', 'content-type': 'application/json', ...headers },
    });
  const get = async (path) => (await ask(path)).json();
  const call = (fields = {}, details = undefined, session = 's1') =>
    ledger.note(
      { type: 'tool.requested', fields: { tool: 'Bash', decision: 'pass', ...fields }, details },
      { session },
    );
  async function all(query) {
    const found = [];
    for (let next = ''; next !== undefined; ) {
      const page = await get(`/records?${query}${next && `&cursor=${next}`}`);
      found.push(...page.records.map(({ log, seq }) => (logs.length > 1 ? `${log}.${seq}` : seq)));
      ({ next } = page);
    }
    return found;
  }
  return { ledger, ask, get, call, all };
}

describe.each(ROUTES)('$method $path', ({ method, path, needs }) => {
  test('refuses a stranger, a caller without its permission, and an absent person where it needs one', async () => {
    expect((await server({ known: false }).ask(path, { method })).status).toBe(401);
    const permissions = PERMISSIONS.filter((each) => each !== needs);
    expect((await server({ permissions }).ask(path, { method })).status).toBe(403);
    if (isPersonal(needs)) expect((await server({ present: false }).ask(path, { method })).status).toBe(403);
  });
});

test.each([{ origin: 'http://localhost:3000' }, { origin: 'null' }, { host: 'rebound.example:4100' }])(
  'refuses %o',
  async (headers) => {
    const answer = await server().ask('/sessions', { headers });
    expect(answer.status).toBe(403);
    expect(answer.headers.get('content-security-policy')).toContain("default-src 'none'");
  },
);

test('describes every route, with its permission', async () => {
  const { paths } = await server().get('/openapi.json');
  for (const { method, path, needs } of ROUTES) expect(paths[`/api/v1${path}`][method]['x-permission']).toBe(needs);
});

test.each(['/records?limit=0', '/records?cursor=x', '/records/1/-1', '/records?q=%00', '/overview?hours=1.5'])(
  'names what is wrong with %s',
  async (path) => {
    expect(await server().get(path)).toMatchObject({ code: 'bad-input', hint: expect.stringContaining('openapi') });
  },
);

test("shows nothing of another's log", async () => {
  const { ledger, call, get, ask } = server({ logs: [2] });
  call({ decision: 'hold', rules: ['Pushes'] });
  const { review } = meetReview(ledger, { request: 'r', response: 'hold', session: 's1', seq: 0, guard: null });
  for (const path of ['/records/1/0', '/records?log=1', '/sessions/1/s1', `/reviews/${review.id}`]) {
    expect((await ask(path)).status).toBe(404);
  }
  const body = { status: 'approved' };
  expect((await ask(`/reviews/${review.id}/answer`, { method: 'POST', body })).status).toBe(404);
  expect(await get('/records')).toEqual({ records: [] });
  expect(await get('/sessions')).toEqual({ sessions: [] });
  expect(await get('/reviews')).toEqual({ reviews: [], open: { hold: 0, flag: 0 } });
  expect((await get('/overview')).rules).toEqual([]);
});

test('a review is answered once, and sealed with who did it', async () => {
  const { ledger, call, ask, get } = server();
  call({ decision: 'hold' });
  const { review } = meetReview(ledger, { request: 'r', response: 'hold', session: 's1', seq: 0, guard: null });
  const answer = () =>
    ask(`/reviews/${review.id}/answer`, { method: 'POST', body: { status: 'approved', actor: 'x' } });
  expect(await (await answer()).json()).toMatchObject({ status: 'approved', decider: 'u_1' });
  expect((await answer()).status).toBe(409);
  expect(await get('/records/1/1')).toMatchObject({ type: 'review.approved', actor: 'u_1', via: 'passphrase' });
});

test('filters records, and takes search text literally', async () => {
  const { ledger, call, all } = server();
  call({}, { programs: ['git status'] });
  call({ decision: 'hold', rules: ['Other', 'Pushes to "main"'] }, { command: 'git push 100%' });
  call({ tool: 'Read' }, { reads: ['/a_b'] }, 's2');
  ledger.note({ type: 'claim.judged', fields: { verdict: 'verified' } }, { host: 'codex' });
  const expected = {
    'q=GIT': [1, 0],
    'q=git+push': [1],
    'q=%25': [1],
    'q=a_b': [2],
    'q=g_t': [],
    'q=pushes': [1],
    'rule=Pushes to "main"': [1],
    'rule=Pushes': [],
    'decision=hold,wall': [1],
    'decision=pass&session=s1': [0],
    'type=tool&order=asc&limit=1': [0, 1, 2],
    'type=claim.judged&verdict=verified&host=codex': [3],
    'tool=Read&since=1': [2],
    'until=1': [],
    'verdict=any&since=1': [3],
  };
  for (const [query, seqs] of Object.entries(expected)) expect(await all(query), query).toEqual(seqs);
});

test('a search goes on past its window, in one log and in several, and misses nothing at the edge', async () => {
  for (const logs of [[1], [1, 2]]) {
    const { ledger, all } = server({ logs });
    const marked = [0, 1, 2, 3, 4, WINDOW - 1, WINDOW, WINDOW + 1, WINDOW + 2];
    for (let seq = 0; seq < WINDOW + 4; seq++) {
      const body = JSON.stringify({ time: '', type: 'x.y', host: 'h', actor: 'a' });
      const row = [seq, body, Math.floor(seq / 7), marked.includes(seq) ? 'Rare' : 'Bash'];
      ledger.db.run("INSERT INTO records VALUES (1, ?, x'00', ?, ?, 'x.y', NULL, ?, NULL)", ...row);
    }
    const named = marked.map((seq) => (logs.length > 1 ? `1.${seq}` : seq));
    expect(await all('tool=Rare&order=asc')).toEqual(named);
    expect(await all('tool=Rare')).toEqual(named.toReversed());
  }
});

test('a record that is no longer one is shown as damaged', async () => {
  const { ledger, call, get } = server();
  for (const body of ['{', '{"rules":5}', 'null']) {
    ledger.db.run('UPDATE records SET body = ? WHERE seq = ?', body, call().seq);
  }
  expect((await get('/records')).records.map(({ damaged }) => damaged)).toEqual([true, true, true]);
});

test('the overview counts calls, verdicts, gaps and rules', async () => {
  const { ledger, call, get } = server();
  call();
  call({ decision: 'hold', rules: ['Pushes to main', '__proto__'] });
  call({ decision: 'approved', rules: ['Pushes to main'] });
  ledger.note({ type: 'claim.judged', fields: { verdict: 'contradicted' } });
  ledger.note({ type: 'gap' });
  const { buckets, rules } = await get('/overview?hours=24&buckets=2');
  expect(buckets).toMatchObject([
    { calls: {}, gaps: 0 },
    { calls: { pass: 1, hold: 1 }, verdicts: { contradicted: 1 }, gaps: 1 },
  ]);
  expect(rules).toEqual([
    { rule: 'Pushes to main', total: 1, decisions: { hold: 1 } },
    { rule: '__proto__', total: 1, decisions: { hold: 1 } },
  ]);
});
