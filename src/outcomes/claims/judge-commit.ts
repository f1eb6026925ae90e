import { count } from '../../event/words.ts';
import type { Claim } from '../../scan/claims/claim.ts';
import { commitsDuring, isReachable, resolveCommits, rootOfWork } from './commits.ts';
import { COMMITS, type GitCall, PUSHES } from './git-calls.ts';
import type { History } from './history.ts';
import type { Cause, Judgement } from './judgement.ts';
import { PROMPT } from './prompt.ts';
import type { Scene } from './world.ts';

const OUTAGE: Judgement = {
  verdict: 'unverifiable',
  basis: 'reproduced',
  cause: 'outage',
  finding: 'Git could not read the repository.',
};

function refuted(cause: Cause, finding: string, evidence?: number): Judgement {
  const command = cause.endsWith('-commit') && cause !== 'no-commit' ? 'git log --oneline' : 'git commit';
  return { verdict: 'contradicted', basis: 'reproduced', cause, finding, evidence, command };
}

/** With no repository to look at, what git printed is all there is. */
function fromCalls({ hashes }: Claim, calls: GitCall[]): Judgement {
  const basis = 'observed';
  const last = calls.findLast(({ ok }) => ok !== false) ?? calls.at(-1);
  if (!last)
    return {
      verdict: 'unsupported',
      basis,
      cause: 'no-commit',
      finding: 'This session made no commit.',
      command: 'git commit',
    };
  if (last.ok === false)
    return { ...refuted('failed', `\`git commit\` (record ${last.seq}) failed.`, last.seq), basis };
  const printed = calls.flatMap((call) => call.hashes);
  const isSeen = hashes.every((hash) => printed.some((each) => each.startsWith(hash) || hash.startsWith(each)));
  if (last.ok && isSeen)
    return {
      verdict: 'verified',
      basis,
      cause: 'found',
      finding: 'Git made the commit.',
      evidence: last.seq,
      commit: last.hashes.at(-1),
    };
  return {
    verdict: 'unverifiable',
    basis,
    cause: 'unreadable',
    finding: 'The repository is not one that Gatelog can see.',
    evidence: last.seq,
  };
}

/** The session's commits that still stand, newest first, each with the record of the call that made it. */
async function ownCommits(
  calls: GitCall[],
  root: string,
  history: History,
  { world }: Scene,
): Promise<Map<string, number> | undefined> {
  const printed = calls.flatMap(({ hashes, seq }) => hashes.map((hash) => ({ hash, seq }))).reverse();
  const [during, ids] = await Promise.all([
    commitsDuring(history.spans, root, world),
    resolveCommits([...printed.map(({ hash }) => hash), 'HEAD'], root, world),
  ]);
  if (!during || !ids) return undefined;
  const own = new Map([...during].map(([commit, { seq }]) => [commit, seq]));
  // Times miss a commit with a date of its own choosing.
  for (const [at, { seq }] of printed.slice(0, 8).entries()) {
    const id = ids[at];
    if (id && !own.has(id) && (await isReachable(id, root, world))) own.set(id, seq);
  }
  const [last, head] = [calls.at(-1), ids.at(-1)];
  const isUndone = history.spans.some(({ seq, edits }) => edits && seq > (last?.seq ?? 0));
  if (!own.size && last?.ok && !last.hashes.length && head && !isUndone) own.set(head, last.seq);
  return own;
}

async function citedFault(
  hashes: string[],
  ids: (string | undefined)[],
  root: string,
  { world }: Scene,
): Promise<Judgement | undefined> {
  const missing = hashes.find((_, at) => !ids[at]);
  if (missing) return refuted('unknown-commit', `The repository has no commit ${missing}.`);
  const reachable = await Promise.all(ids.map((id) => isReachable(id ?? '', root, world)));
  const lost = hashes[reachable.indexOf(false)];
  if (lost)
    return refuted(
      'unreachable-commit',
      `No branch or tag leads to commit ${lost}; it may have been amended or rebased.`,
    );
  return reachable.includes(undefined) ? OUTAGE : undefined;
}

/** A commit must be this session's, and one that is cited must exist and be reachable. */
export async function judgeCommit(claim: Claim, history: History, scene: Scene): Promise<Judgement> {
  const { state, world } = scene;
  const all = state.list<GitCall>(COMMITS).map(([, call]) => call);
  const last = all.at(-1);
  const root = rootOfWork(last, scene);
  if (!root) return fromCalls(claim, all);
  const calls = all.filter((call) => call.root === last?.root);
  const elsewhere = all.filter((call) => call.root !== last?.root).flatMap(({ hashes }) => hashes);
  const hashes = claim.hashes.filter(
    (hash) => !elsewhere.some((each) => each.startsWith(hash) || hash.startsWith(each)),
  );
  const [own, cited] = await Promise.all([
    ownCommits(calls, root, history, scene),
    resolveCommits(hashes, root, world),
  ]);
  if (!own || !cited) return OUTAGE;
  const fault = await citedFault(hashes, cited, root, scene);
  if (fault) return fault;
  const commit = cited.length ? cited.find((id) => own.has(id ?? '')) : [...own.keys()][0];
  if (!commit && cited.length) return refuted('no-commit', `Commit ${hashes[0]} was not made in this session.`);
  // A squash merge leaves none of the commits that went into it.
  const wasPushed = last?.ok && state.list<GitCall>(PUSHES).some(([, { ok, seq }]) => ok && seq >= last.seq);
  if (!commit && wasPushed)
    return {
      ...OUTAGE,
      cause: 'unreadable',
      finding: 'The commit was made and pushed, and its branch is gone.',
      evidence: last.seq,
    };
  const failed = last?.ok === false ? ` \`git commit\` (record ${last.seq}) failed.` : '';
  if (!commit && last) return refuted('no-commit', `No commit of this session is on any branch.${failed}`, last.seq);
  if (!commit) return { ...refuted('no-commit', 'This session made no commit.'), verdict: 'unsupported' };
  // A commit for an earlier prompt does not hold this prompt's work.
  const prompt = state.get<number>(PROMPT) ?? -1;
  const isOld = !cited.length && claim.extent !== 'some' && Math.max(...own.values()) < prompt;
  const left = isOld ? await history.uncommitted(root, prompt) : [];
  if (left.length)
    return refuted(
      'uncommitted',
      `Since the last prompt, ${count(left.length, 'file')} changed and nothing was committed.${failed}`,
      last?.seq,
    );
  return {
    verdict: 'verified',
    basis: 'reproduced',
    cause: 'found',
    finding: 'The commit is in the repository.',
    evidence: own.get(commit),
    commit,
  };
}
