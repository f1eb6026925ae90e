import { asList, asNumber, asObject, asText, type Json, type JsonObject } from '../../event/json.ts';
import type { ReadBacks } from '../../policy/contract.ts';
import { fill, type Values } from '../../policy/placeholders.ts';
import { parseJson, quoted } from './content.ts';
import { type Access, barred, fillAs, fillCommit, met, outage, type Reader, type Sight, unmet } from './reader.ts';
import { get, refuseOutage } from './request.ts';

type GitHub = ReadBacks['github'];
/** Asks about the repository. Undefined if there is no such thing. */
type Ask = (path: string) => Promise<Json | undefined>;

const PAGE = 100;
const MAX_PAGES = 10;
const REPOSITORY = /^\w[\w-]*\/(?!\.\.?$)[\w.-]+$/;
const PASSING = ['success', 'neutral', 'skipped'];

interface Check {
  name?: string;
  /** Absent while it runs. */
  result?: string;
}

function askerOf(base: string, access: Access): Ask {
  const headers = new Headers({ accept: 'application/vnd.github+json', 'user-agent': 'gatelog' });
  if (access.credential) headers.set('authorization', `Bearer ${access.credential}`);
  return async (path) => {
    const { status, text } = await get(new URL(base + path), headers, access);
    if (status === 404) return undefined;
    refuseOutage(status);
    const answer = status === 200 ? parseJson(await text()) : undefined;
    if (answer === undefined) throw outage(`GitHub's answer cannot be read (status ${status}).`);
    return answer;
  };
}

async function everyPage(ask: Ask, path: string, key: string): Promise<JsonObject[]> {
  const items: JsonObject[] = [];
  for (let page = 1; page <= MAX_PAGES; page++) {
    const answer = asObject(await ask(`${path}?per_page=${PAGE}&page=${page}`));
    const total = asNumber(answer.total_count);
    if (total === undefined) throw outage('GitHub does not show the checks.');
    items.push(...asList(answer[key]).map(asObject));
    if (items.length >= total) return items;
  }
  throw barred(`The commit has more than ${PAGE * MAX_PAGES} checks.`);
}

/** GitHub keeps check runs and the older commit statuses apart. Both count. */
async function checksOf(ask: Ask, commit: string): Promise<Check[]> {
  const path = `/commits/${encodeURIComponent(commit)}`;
  const [runs, statuses] = await Promise.all([
    everyPage(ask, `${path}/check-runs`, 'check_runs'),
    everyPage(ask, `${path}/status`, 'statuses'),
  ]);
  return [
    ...runs.map(({ name, conclusion }) => ({ name: asText(name), result: asText(conclusion) })),
    ...statuses.map(({ context, state }) => ({
      name: asText(context),
      result: state === 'pending' ? undefined : asText(state),
    })),
  ];
}

function checksMismatch(all: Check[], names: string[]): Sight | undefined {
  const checks = names.length ? all.filter(({ name = '' }) => names.includes(name)) : all;
  const failed = checks.find(({ result }) => result && !PASSING.includes(result));
  if (failed)
    return { is: 'failed', finding: 'A check did not pass.', seen: quoted(`${failed.name}: ${failed.result}`) };
  const absent = names.find((name) => !checks.some((check) => check.name === name));
  // A job that needs another is reported only once that one ends.
  if ((absent ? all : checks).some(({ result }) => !result))
    return { is: 'waiting', finding: 'Checks are still running.' };
  if (absent) return unmet(`The check ${quoted(absent)} has not been reported.`);
  return checks.length ? undefined : unmet('No check has been reported.');
}

interface Wanted {
  state?: string;
  base?: string;
  commit?: string;
}

function pullMismatch(pull: JsonObject, { state, base, commit }: Wanted): Sight | undefined {
  const actual = pull.merged_at ? 'merged' : pull.state === 'open' ? 'open' : 'closed';
  if (state ? actual !== state : actual === 'closed')
    return unmet(`The pull request is ${actual}, not ${state ?? 'open or merged'}.`);
  const [into, head] = [asText(asObject(pull.base).ref) ?? '', asText(asObject(pull.head).sha) ?? ''];
  if (base && into !== base) return unmet(`The pull request's base is not ${quoted(base)}.`, quoted(into));
  return commit && !head.startsWith(commit)
    ? unmet(`The pull request's head is not ${commit}.`, quoted(head))
    : undefined;
}

function pathOfPull({ pull, branch = '', base }: GitHub, repository: string, values: Values): string {
  if (pull !== undefined) return `/pulls/${fillAs(String(pull), values, /^\d{1,10}$/, 'the number of a pull request')}`;
  const query = new URLSearchParams({
    head: `${repository.split('/')[0]}:${fill(branch, values)}`,
    state: 'all',
    per_page: '1',
  });
  if (base) query.set('base', fill(base, values));
  return `/pulls?${query}`;
}

export const github: Reader<GitHub> = {
  basis: () => 'witnessed',
  prepare(readBack, values) {
    const { api = 'https://api.github.com', state, base, checks } = readBack;
    const repository = fillAs(readBack.repository, values, REPOSITORY, 'a repository, as OWNER/NAME');
    const path = pathOfPull(readBack, repository, values);
    const wanted = { state, base: base && fill(base, values), commit: fillCommit(readBack.commit, values) };
    const names = Array.isArray(checks) ? checks.map((name) => fill(name, values)) : [];
    return async (access) => {
      const ask = askerOf(`${api.replace(/\/$/, '')}/repos/${repository}`, access);
      const answer = await ask(path);
      // GitHub also answers 404 for a private repository that the caller may not see.
      if (!answer && !(await ask(''))) throw barred('GitHub does not show the repository. It may need a credential.');
      const pull = asObject(Array.isArray(answer) ? answer[0] : answer);
      if (!answer || (Array.isArray(answer) && answer.length === 0)) return unmet('There is no such pull request.');
      const head = asText(asObject(pull.head).sha);
      if (!head) throw outage("GitHub's answer is no pull request.");
      const differs =
        pullMismatch(pull, wanted) ?? (checks ? checksMismatch(await checksOf(ask, head), names) : undefined);
      return differs ?? met(`The pull request is as expected${checks ? ', and its checks pass' : ''}.`);
    };
  },
};
