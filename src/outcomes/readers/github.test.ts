import { expect, it } from 'vitest';
import { lookAt, service } from '../../../test/support/read-back.ts';

const HEAD = 'abc1234'.padEnd(40, '0');
const OPEN = { state: 'open', merged_at: null, head: { sha: HEAD }, base: { ref: 'main' } };
const MERGED = { ...OPEN, state: 'closed', merged_at: '2027-01-01T00:00:00Z' };
const run = (name: string, conclusion: string | null) => ({ name, conclusion });

function mock({ pull = OPEN as object | null, runs = [] as object[], statuses = [] as object[], visible = true }) {
  return service((request, _, response) => {
    const { pathname, searchParams } = new URL(request.url ?? '', 'http://127.0.0.1');
    const page = (items: object[]) => items.slice((Number(searchParams.get('page')) - 1) * 100).slice(0, 100);
    const answer = {
      '': {},
      '/pulls/5': pull,
      '/pulls': pull && searchParams.get('head') === 'acme:fix/a' ? [pull] : [],
      [`/commits/${HEAD}/check-runs`]: { total_count: runs.length, check_runs: page(runs) },
      [`/commits/${HEAD}/status`]: { total_count: statuses.length, statuses: page(statuses) },
    }[pathname.replace('/repos/acme/shop', '')];
    response.writeHead(answer && visible ? 200 : 404).end(JSON.stringify(answer ?? {}));
  });
}

const many = Array.from({ length: 120 }, (_, at) => run(`job ${at}`, at === 110 ? 'timed_out' : 'success'));

it.each([
  ['an open one', {}, {}, 'met'],
  ['one by its branch', {}, { pull: undefined, branch: 'fix/a', base: 'main', commit: 'ABC1234' }, 'met'],
  ['none for the branch', {}, { pull: undefined, branch: 'other' }, 'unmet'],
  ['no such number', { pull: null }, {}, 'unmet'],
  ['a hidden repository', { visible: false }, {}, 'barred'],
  ['a merged one', { pull: MERGED }, { state: 'merged' }, 'met'],
  ['one closed unmerged', { pull: { ...OPEN, state: 'closed' } }, { state: 'merged' }, 'unmet'],
  ['another head', {}, { commit: 'fffffff' }, 'unmet'],
  ['passing checks', { runs: [run('a', 'success'), run('b', 'skipped')] }, { checks: true }, 'met'],
  ['no checks', {}, { checks: true }, 'unmet'],
  ['a running check', { runs: [run('a', null)] }, { checks: true }, 'waiting'],
  [
    'a failed status',
    { runs: [run('a', null)], statuses: [{ context: 'ci', state: 'error' }] },
    { checks: true },
    'failed',
  ],
  ['a failure on the second page', { runs: many }, { checks: true }, 'failed'],
  ['a failure that is not asked about', { runs: many }, { checks: ['job 1'] }, 'met'],
  ['a named check that is absent', { runs: [run('a', 'success')] }, { checks: ['b'] }, 'unmet'],
])('judges a pull request: %s', async (_, world, expected, is) => {
  const github = { api: await mock(world), repository: 'acme/shop', pull: '{n}', ...expected };
  expect((await lookAt({ github }, { n: '5' })).is).toBe(is);
});

it.each([
  ['acme/..', '5'],
  ['acme/shop/../x', '5'],
  ['acme/shop', '5/../../x'],
])('refuses the repository %s with the number %s', async (r, n) => {
  const github = { api: await mock({}), repository: '{r}', pull: '{n}' };
  expect(() => lookAt({ github }, { r, n })).toThrow(/must come to/);
});
