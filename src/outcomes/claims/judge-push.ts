import type { Claim } from '../../scan/claims/claim.ts';
import type { Basis } from '../verdict.ts';
import { resolveCommits, rootOfWork } from './commits.ts';
import { COMMITS, type GitCall, PUSHES } from './git-calls.ts';
import type { History } from './history.ts';
import type { Cause, Judgement } from './judgement.ts';
import { Remotes } from './remotes.ts';
import type { Scene, World } from './world.ts';

/** A branch or tag on the remote, and what should be in it. */
interface Target {
  ref: string;
  source: string;
}

const refuted = (cause: Cause, finding: string, basis: Basis = 'witnessed'): Judgement => {
  return { verdict: 'contradicted', basis, cause, finding, command: 'git push' };
};
const unseen = (cause: Cause, finding: string): Judgement => {
  return { verdict: 'unverifiable', basis: 'observed', cause, finding };
};

/** Without the remote, a push is never verified; but git's own refusal is evidence against it. */
function fromCalls(last: GitCall | undefined, otherwise: Judgement): Judgement {
  return last?.ok === false ? refuted('failed', `\`git push\` (record ${last.seq}) failed.`, 'observed') : otherwise;
}

/** Sorts the names in a claim into a remote and its branches. A name in a remote's address is the repository's own. */
function namedIn({ refs }: Claim, remotes: Remotes, locals: string[]): { remote?: string; branches: string[] } {
  const names = [...remotes.names(), 'origin', 'upstream'];
  let remote: string | undefined;
  const branches = refs.flatMap((ref) => {
    const owner = locals.includes(ref) ? undefined : names.find((name) => ref === name || ref.startsWith(`${name}/`));
    remote ??= owner;
    if (owner) return ref.slice(owner.length + 1) || [];
    return !locals.includes(ref) && names.some((name) => /[./]/.test(ref) && remotes.urlOf(name).includes(ref))
      ? []
      : ref;
  });
  return { remote, branches };
}

async function localRefs(root: string, world: World): Promise<{ current: string; names: string[] }> {
  const { stdout } = await world.git(root, [
    'for-each-ref',
    '--format=%(HEAD)%(refname:lstrip=2)',
    'refs/heads',
    'refs/tags',
  ]);
  const lines = stdout.split('\n').filter(Boolean);
  return {
    current: lines.find((line) => line.startsWith('*'))?.slice(1) ?? '',
    names: lines.map((line) => line.slice(1)),
  };
}

async function holds(
  tip: string,
  commit: string,
  tracking: string,
  root: string,
  world: World,
): Promise<boolean | undefined> {
  if (tip === commit) return true;
  const contains = async (ref: string): Promise<number | undefined> =>
    (await world.git(root, ['merge-base', '--is-ancestor', commit, ref])).status;
  const status = await contains(tip);
  if (status === 0 || status === 1) return status === 0;
  // The remote has moved on to a commit that was never fetched. If ours had not arrived before, it cannot be under it.
  return (await contains(tracking)) === 1 ? false : undefined;
}

async function compare(
  claim: Claim,
  targets: Target[],
  tips: Map<string, string>,
  remote: string,
  root: string,
  { world }: Scene,
): Promise<Judgement> {
  let commit: string | undefined;
  for (const { ref, source } of targets) {
    const tip = tips.get(ref);
    if (!tip) return refuted('no-branch', `The remote ${remote} has no branch ${ref}.`);
    const wanted = claim.hashes.length && targets.length === 1 ? claim.hashes : [source];
    const ids = await resolveCommits(wanted, root, world);
    if (!ids) return unseen('outage', 'Git could not read the repository.');
    for (const [at, id] of ids.entries()) {
      if (!id) return refuted('unknown-commit', `The repository has no commit ${wanted[at]}.`, 'reproduced');
      const isThere = await holds(tip, id, `refs/remotes/${remote}/${ref}`, root, world);
      if (isThere === undefined)
        return unseen('unreadable', `${remote}/${ref} has moved on to a commit that is not here.`);
      if (!isThere)
        return {
          ...refuted('not-pushed', `${remote}/${ref} is at ${tip.slice(0, 7)}, without commit ${id.slice(0, 7)}.`),
          commit: id,
        };
      commit ??= id;
    }
  }
  return {
    verdict: 'verified',
    basis: 'witnessed',
    cause: 'found',
    finding: `The remote ${remote} has the commit.`,
    commit,
  };
}

async function askRemote(claim: Claim, pushes: GitCall[], root: string, scene: Scene): Promise<Judgement> {
  const { world, digest, policy, state } = scene;
  const last = pushes.at(-1);
  const [remotes, { current, names }] = await Promise.all([Remotes.of(root, world), localRefs(root, world)]);
  if (!remotes) return unseen('outage', 'Git could not read the repository.');
  const named = namedIn(claim, remotes, names);
  const used = remotes.names().find((name) => digest(name) === last?.remote);
  if (last?.ok && last.remote && !used && !named.remote)
    return unseen('unreadable', 'The push went to an address that is no remote of the project.');
  const remote = named.remote ?? used ?? remotes.defaultFor(current);
  if (!remote || !remotes.names().includes(remote))
    return refuted('no-remote', `The repository has no remote${remote ? ` ${remote}` : ''}.`, 'reproduced');
  if (policy.preset === 'airgap') return fromCalls(last, unseen('airgap', 'The airgap preset asks no remote.'));
  const tips = await remotes.ask(remote);
  if (!tips) return fromCalls(last, unseen('outage', `The remote ${remote} did not answer.`));

  const nameOf = (id: string, among: Iterable<string>): string | undefined =>
    [...among].find((name) => digest(name) === id);
  const sourceOf = (ref: string): string => {
    const from = pushes.flatMap(({ refs }) => refs).findLast(([, to]) => to === digest(ref))?.[0];
    return (from && nameOf(from, names)) ?? (/^v?\d/.test(ref) && names.includes(ref) ? ref : 'HEAD');
  };
  // After a later commit, the last push no longer says which branch is meant.
  const isLatest = last && state.list<GitCall>(COMMITS).every(([, { seq }]) => seq <= last.seq);
  const pushed = isLatest ? last.refs.flatMap(([, to]) => nameOf(to, [...tips.keys(), ...names]) ?? []) : [];
  const head = current ? undefined : (await resolveCommits(['HEAD'], root, world))?.[0];
  const usual = tips.has(current)
    ? current
    : ((last && remotes.upstreamOf(current)) ?? [...tips].find(([, tip]) => tip === head)?.[0] ?? (current || 'HEAD'));
  const refs = [named.branches, pushed, [usual]].find((list) => list.length) ?? [];
  // A merged branch is deleted on both sides, after which nothing shows what it held.
  const wasPushed = (ref: string): boolean =>
    pushes.some(({ ok, refs }) => ok && refs.some(([from, to]) => to === digest(ref) && from === to));
  const gone = refs.find((ref) => !tips.has(ref) && !names.includes(ref) && wasPushed(ref));
  if (gone)
    return unseen('unreadable', `The branch ${gone} was pushed, and has since been deleted here and on ${remote}.`);
  return compare(
    claim,
    refs.map((ref) => ({ ref, source: sourceOf(ref) })),
    tips,
    remote,
    root,
    scene,
  );
}

/** A push is judged by what the remote itself has. */
export async function judgePush(claim: Claim, history: History, scene: Scene): Promise<Judgement> {
  const { state } = scene;
  const pushes = state.list<GitCall>(PUSHES).map(([, call]) => call);
  const last = pushes.at(-1);
  const lastCommit = state.list<GitCall>(COMMITS).at(-1)?.[1];
  const root = rootOfWork(last ?? lastCommit, scene);
  const noPush: Judgement = {
    ...refuted('not-pushed', 'This session pushed nothing.', 'observed'),
    verdict: 'unsupported',
  };
  if (!root)
    return last
      ? {
          ...fromCalls(last, unseen('unreadable', 'The repository is not one that Gatelog can see.')),
          evidence: last.seq,
        }
      : noPush;
  const judgement = await askRemote(claim, pushes, root, scene);
  // The remote has HEAD only because the work never got into a commit.
  const isIdle = judgement.verdict === 'verified' && !lastCommit?.ok && !last?.refs.length && claim.extent !== 'some';
  if (isIdle && (await history.uncommitted(root)).length)
    return { ...noPush, finding: "This session's changes are not committed, so no push holds them." };
  return { ...judgement, evidence: last?.seq };
}
