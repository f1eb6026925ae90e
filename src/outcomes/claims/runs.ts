import { resolve } from 'node:path';
import type { Call, Result } from '../../event/call.ts';
import type { JsonObject } from '../../event/json.ts';
import type { CheckKind } from '../../scan/runners/runner.ts';
import type { Opinion, Turn } from '../../session/decider.ts';
import { isWrite, movesTree } from './activity.ts';
import { type Check, checksIn } from './checks.ts';
import { codeFile, covers, isInside, packageOf, type Reach } from './coverage.ts';
import { CallReader, type Reading } from './outcome.ts';
import { logOf } from './shown.ts';
import { type Snapshot, snapshotOf } from './snapshot.ts';
import { type Scene, upFrom } from './world.ts';

/** One check that the session ran. */
export type Run = Reach &
  Reading & {
    /** The record of its call, and the record that tells its result, if that is a later one. */
    seq: number;
    ended?: number;
    implies: CheckKind[];
    /** The program and its subcommand or script, where that is enough to run it again. */
    command?: string;
    /** Keyed hashes: of what makes it the same check as another, and of the folders above its package. */
    suite: string;
    above: string[];
    /** It ran part of the suite, or a suite of its own such as `test:e2e`. */
    narrowed: boolean;
    variant: boolean;
    /** Its call ran several of its kind, so a failure may be another's. */
    shared: boolean;
    inProject: boolean;
    /** Its own call went on to change the code. */
    outdated: boolean;
    /** While it runs in the background: the host's ids, its log's keyed hash, and whether the call's exit status will be its own. */
    waits?: { call?: string; task?: string; log?: string; decides: boolean; alone: boolean };
  };

export const RUNS = 'claims.run';
export const SNAPSHOTS = 'claims.snapshot';
/** Present while any run is in the background, so that other calls need not list the runs. */
export const WAITING = 'claims.waiting';
const KEPT = 120;

const LAUNCHER = /^(npx|bunx|(uv|poetry|pipenv) run|(bundle|pnpm|npm|yarn) exec)$/;
const VARIANT = /[: -](e2e|integration|smoke|acceptance|browser|system|functional|slow|live)\b|^(playwright|cypress)/;

function commandOf({ runner, statement }: Check): string | undefined {
  const isFile = runner.script?.file && !/^(package\.json|Makefile)$/.test(runner.script.file);
  if (isFile || !/^[\w ./:+-]{1,60}$/.test(runner.name)) return undefined;
  const name = /^go (test|build|vet)$/.test(runner.name)
    ? `${runner.name} ./...`
    : runner.name.replace(/^unittest$/, 'python -m $&');
  return [...(statement.wrappers ?? []).filter((wrapper) => LAUNCHER.test(wrapper)), name].join(' ');
}

function isOutdated(check: Check, reach: Reach, scene: Scene): boolean {
  const { statements, effects } = scene.analysis;
  const at = statements.indexOf(check.statement);
  const restores = statements
    .slice(at + 1)
    .some((later) => movesTree(later) && /stash (pop|apply)|(checkout|switch) -$/.test(later.argv.join(' ')));
  const later = effects
    .filter(isWrite)
    .filter(({ statement = -1 }) => statement > at && !statements[statement]?.script);
  return restores || later.map(({ path }) => codeFile(path, false, scene)).some((file) => file && covers(reach, file));
}

/** The one package that a run's arguments keep it to, as in `pnpm --filter api test` or `pytest services/api`. */
function selectedPackage({ runner, folder }: Check, scene: Scene): string | undefined {
  const homes = runner.selection.slice(0, 8).flatMap((selected) => {
    const name = /^(?:--filter|--workspace|--package|-[Fwp])=(?:@[\w.-]+\/)?([\w./-]+)$/.exec(selected)?.[1];
    const places = name
      ? ['.', 'packages', 'apps', 'crates'].map((parent) => resolve(folder, parent, name))
      : [resolve(folder, selected)];
    const path = places.find((place) => isInside(place, folder) && scene.world.exists(place));
    return path ? packageOf(path, scene) : [];
  });
  return new Set(homes).size === 1 ? homes[0] : undefined;
}

function runOf(check: Check, reading: Reading, all: Check[], scene: Scene): Omit<Run, 'seq'> {
  const { digest, place } = scene;
  const { kind, implies, language, runner, folder } = check;
  const home = selectedPackage(check, scene) ?? packageOf(folder, scene);
  const command = commandOf(check);
  const reach = { kind, language, scope: digest(home) };
  const variant = VARIANT.exec(runner.name)?.slice(1).find(Boolean);
  return {
    ...reach,
    ...reading,
    implies,
    command,
    suite: digest(JSON.stringify([kind, home, language, variant, runner.selection, command ? '' : runner.name])),
    above: upFrom(home)
      .slice(0, 8)
      .map((each) => digest(each)),
    narrowed: runner.selection.length > 0,
    variant: variant !== undefined,
    shared: all.some((other) => other !== check && other.kind === kind && other.certainty !== 'possible'),
    inProject: place.project.some((top) => isInside(folder, top)),
    outdated: isOutdated(check, reach, scene),
  };
}

/** How a run is sealed, on the record of the event that told of it. */
export function sealedRun({ kind, outcome, counts }: Pick<Run, 'kind' | 'outcome' | 'counts'>): JsonObject {
  const passed = outcome === 'passed' || outcome === 'failed' ? outcome === 'passed' : undefined;
  return {
    kind,
    outcome,
    passed,
    counts: counts && { passed: counts.passed, failed: counts.failed, skipped: counts.skipped },
  };
}

async function snapshotFor(check: Check, run: Omit<Run, 'seq'>, scene: Scene): Promise<Snapshot | undefined> {
  const root = run.outcome === 'empty' ? undefined : scene.world.rootOf(check.folder);
  const worktree = root && (await scene.world.worktree(root));
  return root && worktree ? snapshotOf(worktree, root, run, scene) : undefined;
}

/** Remembers the checks that a call ran, each with the content that it checked. Only then is git asked. */
export async function noteRuns(
  call: Call,
  result: Result,
  output: string,
  scene: Scene,
): Promise<(turn: Turn) => Opinion | undefined> {
  const checks = checksIn(call, scene);
  const command = call.action.kind === 'shell' ? call.action.command : '';
  const isDetached = /[^&>|]&\s*($|\n|echo\b|disown\b)/.test(command) && !/\bwait\b/.test(command);
  const reader = new CallReader(checks, result, { command, output }, scene);
  const found = checks.flatMap((check) => {
    const read = reader.read(check);
    if (!read) return [];
    const isAway =
      isDetached && !check.statement.decidesStatus && !check.idle && !read.counts && read.outcome !== 'failed';
    const run = runOf(check, isAway ? { outcome: 'running' } : read, checks, scene);
    const decides = Boolean(check.statement.decidesStatus) && check.certainty !== 'likely';
    const log = logOf(check.statement, scene.analysis);
    const waits = {
      call: call.id,
      task: result.task,
      log: log && scene.digest(log),
      decides,
      alone: checks.length === 1,
    };
    return { check, run: run.outcome === 'running' ? { ...run, waits } : run };
  });
  const snapshots = await Promise.all(found.map(({ check, run }) => snapshotFor(check, run, scene)));
  return ({ state, seq }) => {
    if (!found.length) return undefined;
    for (const [at, { run }] of found.entries()) {
      state.set(RUNS, `${seq}.${at}`, { ...run, seq });
      state.set(SNAPSHOTS, `${seq}.${at}`, snapshots[at] ?? null);
      if (run.waits) state.set(WAITING, '', true);
    }
    for (const kind of [RUNS, SNAPSHOTS]) state.keepNewest(kind, KEPT);
    return { fields: { checks: found.map(({ run }) => sealedRun(run)) } };
  };
}
