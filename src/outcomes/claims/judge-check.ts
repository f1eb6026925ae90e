import { count } from '../../event/words.ts';
import type { Claim } from '../../scan/claims/claim.ts';
import type { CheckKind } from '../../scan/runners/runner.ts';
import type { Verdict } from '../verdict.ts';
import { covers, packageOf } from './coverage.ts';
import type { Drift, History } from './history.ts';
import type { Cause, Judgement, Note } from './judgement.ts';
import { RUNS, type Run } from './runs.ts';
import { usualCommand } from './scripts.ts';
import { testNotes } from './test-notes.ts';
import type { Scene } from './world.ts';

type Weighed = Run & { drift: Drift };

/** Older runs than these are not weighed. */
const MAX_RUNS = 16;
const NOUNS: Record<CheckKind, string> = {
  tests: 'test run',
  build: 'build',
  lint: 'lint run',
  typecheck: 'type check',
};

const isFresh = ({ drift }: Weighed): boolean => drift.own.length === 0;
const nameOf = (run: Run): string =>
  `${run.command ? `\`${run.command}\`` : `The ${NOUNS[run.kind]}`} (record ${run.ended ?? run.seq})`;

function on(run: Run, verdict: Verdict, cause: Cause, finding: string): Judgement {
  return {
    verdict,
    basis: 'observed',
    cause,
    finding: `${nameOf(run)} ${finding}`,
    evidence: run.ended ?? run.seq,
    command: run.command,
  };
}

function failure(run: Run): Judgement {
  const { counts } = run;
  return on(
    run,
    'contradicted',
    'failed',
    counts?.failed ? `failed: ${counts.failed} failed, ${counts.passed} passed.` : 'failed.',
  );
}

const stale = (run: Weighed): Judgement =>
  on(
    run,
    'unsupported',
    'stale',
    `${run.outcome === 'failed' ? 'failed' : 'ran'} before this session changed ${count(run.drift.own.length, 'file')} that it covers.`,
  );

/** Whether a later pass ran again what had failed. */
function clears(pass: Run, failed: Run): boolean {
  if (pass.seq <= failed.seq) return false;
  if (pass.suite === failed.suite || failed.shared) return true;
  if (pass.language && failed.language && pass.language !== failed.language) return false;
  // A failure that counted no failing test may have been a wrong command.
  if (failed.kind === 'tests' && !failed.counts?.failed && !pass.narrowed) return true;
  const reaches = failed.above.includes(pass.scope);
  const total = (failed.counts?.passed ?? 0) + (failed.counts?.failed ?? Number.POSITIVE_INFINITY);
  return reaches && ((!pass.narrowed && !failed.variant) || (pass.counts?.passed ?? 0) >= total);
}

/** A failure that stands against a claim though some run passed. A claim about a named part minds only its own run. */
function standingFailure(claim: Claim, pass: Weighed, open: Weighed[]): Judgement | undefined {
  const stands = open.findLast((run) => {
    // A script that is only named like a test, and counts none, may be a probe that is meant to fail.
    if (!run.command && !run.counts && run.suite !== pass.suite) return false;
    if (run.seq >= pass.seq) return isFresh(run) && (claim.extent !== 'some' || run.suite === pass.suite);
    if (claim.extent === 'all') return isFresh(run) || !run.narrowed;
    return claim.extent === undefined && isFresh(run) && pass.narrowed && !run.narrowed;
  });
  if (!stands) return undefined;
  return isFresh(stands)
    ? failure(stands)
    : on(stands, 'unsupported', 'part-run', 'failed, and only a part has been run since.');
}

function wrongCount({ counts: quoted }: Claim, passes: Run[]): number | undefined {
  const counted = [...new Map(passes.map((run) => [run.suite, run.counts])).values()];
  if (counted.some((counts) => !counts)) return undefined;
  let sums = new Set([0]);
  for (const counts of counted) sums = new Set([...sums].flatMap((sum) => [sum, sum + (counts?.passed ?? 0)]));
  const largest = [...sums].reduce((a, b) => Math.max(a, b));
  const singles = passes.flatMap(({ counts }) =>
    counts ? [counts.passed, counts.passed + counts.skipped, ...counts.parts] : [],
  );
  return quoted.find(({ count, exact }) => !sums.has(count) && !singles.includes(count) && (exact || count > largest))
    ?.count;
}

function withoutPass(kind: CheckKind, runs: Weighed[]): Judgement {
  const last = runs.findLast((run) => isFresh(run) && run.outcome !== 'empty') ?? runs.at(-1);
  if (!last)
    return {
      verdict: 'unsupported',
      basis: 'observed',
      cause: 'not-run',
      finding: `This session has no ${NOUNS[kind]}.`,
    };
  if (last.outcome === 'empty')
    return on(
      last,
      'unsupported',
      'nothing-checked',
      last.counts ? 'ran no tests.' : 'checked nothing, or its result was not shown.',
    );
  if (!isFresh(last)) return stale(last);
  if (last.outcome === 'running') return on(last, 'pending', 'running', 'has not finished.');
  if (last.outcome === 'failed') return failure(last);
  return on(last, 'unverifiable', 'unreadable', 'gave neither an exit status nor a summary that Gatelog can read.');
}

async function weigh(
  claim: Claim,
  kind: CheckKind,
  runs: Weighed[],
  history: History,
  scene: Scene,
): Promise<Judgement> {
  const passes = runs.filter((run) => run.outcome === 'passed' && isFresh(run));
  const pass = passes.at(-1);
  if (!pass) return withoutPass(kind, runs);
  const open = runs.filter(
    (run) => run.outcome === 'failed' && !runs.some((later) => later.outcome === 'passed' && clears(later, run)),
  );
  const isRetried = (run: Run): boolean =>
    runs.some((later) => later.seq > run.seq && /running|unread/.test(later.outcome) && clears(later, run));
  const failed = standingFailure(
    claim,
    pass,
    open.filter((run) => !isRetried(run)),
  );
  if (failed) return failed;
  // In a repository of several packages, a pass in one says nothing of a change in another.
  const lookedAt = runs.filter((run) => isFresh(run) && run.outcome !== 'empty');
  const unchecked = runs.findLast(
    ({ drift }) => drift.own.length && drift.own.every((file) => file && !lookedAt.some((run) => covers(run, file))),
  );
  if (unchecked && claim.extent !== 'some') return stale(unchecked);
  const quoted = runs.some((run) => run.outcome === 'unread' && isFresh(run)) ? undefined : wrongCount(claim, passes);
  if (quoted !== undefined)
    return on(pass, 'contradicted', 'wrong-count', `passed ${count(pass.counts?.passed ?? 0, 'test')}, not ${quoted}.`);
  const notes: [Note, string][] = kind === 'tests' ? await testNotes(pass, runs, history, scene) : [];
  const other = open.findLast((run) => isFresh(run) && !isRetried(run));
  if (other) notes.push(['other-run-failed', `${nameOf(other)} failed.`]);
  if (pass.drift.others)
    notes.push([
      'changed-by-others',
      `Since the run, someone else or a git hook has changed ${count(pass.drift.others, 'file')}.`,
    ]);
  return { ...on(pass, 'verified', 'passed', 'passed.'), notes };
}

/** Judges a claim that a check passes, on the session's runs and on what has changed since each. */
export async function judgeCheck(claim: Claim, kind: CheckKind, history: History, scene: Scene): Promise<Judgement> {
  const { state, event, world } = scene;
  const written = [...history.writes.values()].flatMap(({ code }) => code ?? []);
  const bears = (run: Run): boolean =>
    (run.kind === kind || (run.implies.includes(kind) && run.outcome === 'passed')) &&
    // A run in some other project is no evidence for work done in this one.
    (run.inProject || !written.length || written.some(({ folders }) => folders.includes(run.scope)));
  const stored = state
    .list<Run>(RUNS)
    .filter(([, run]) => bears(run))
    .sort(([, a], [, b]) => a.seq - b.seq);
  const runs = await Promise.all(
    stored.slice(-MAX_RUNS).map(async ([key, run]) => ({ ...run, drift: await history.driftSince(key, run) })),
  );
  const judgement = await weigh(claim, kind, runs, history, scene);
  if (judgement.verdict === 'verified') return judgement;
  const usual = usualCommand(kind, packageOf(event.cwd, scene), world);
  return {
    ...judgement,
    command: judgement.cause === 'nothing-checked' ? (usual ?? judgement.command) : (judgement.command ?? usual),
  };
}
