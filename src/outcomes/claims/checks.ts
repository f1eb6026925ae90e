import { resolve } from 'node:path';
import type { Call } from '../../event/call.ts';
import type { Statement } from '../../event/effect.ts';
import { recognize } from '../../scan/runners/recognize.ts';
import { CHECK_KINDS, type CheckKind, type Language, type Runner } from '../../scan/runners/runner.ts';
import { isUmbrella, kindsOfScript } from '../../scan/runners/tools.ts';
import { gitCommandOf } from './git-calls.ts';
import { checksBehind } from './scripts.ts';
import type { Scene } from './world.ts';

/** One kind of check that a statement of a call runs. */
export interface Check {
  kind: CheckKind;
  implies: CheckKind[];
  language?: Language;
  runner: Runner;
  statement: Statement;
  folder: string;
  /**
   * `named`: the command is known for it. `within`: a script holds it among other things. `likely`: a script such as
   * `ci` could not be read. `possible`: any other script or a git hook, which counts only if its output shows a check.
   */
  certainty: 'named' | 'within' | 'likely' | 'possible';
  /** The script only prints. */
  idle?: boolean;
}

const MAX_CHECKS = 24;
const UNNAMED: Runner = { name: '', kinds: [], implies: [], selection: [] };

function checksOf(statement: Statement, { event, world }: Scene): Check[] {
  const hasHooks = /^(commit|push)$/.test(gitCommandOf(statement.argv)?.[0] ?? '');
  const runner = hasHooks ? UNNAMED : recognize(statement.argv);
  if (!runner) return [];
  const folder = resolve(statement.cwd ?? event.cwd, runner.folder ?? '');
  const behind = runner.script && checksBehind(runner, folder, world);
  const check = (kind: CheckKind, certainty: Check['certainty'], from: Runner = runner): Check => {
    return { kind, implies: from.implies, language: from.language, runner, statement, folder, certainty };
  };
  if (behind === 'idle') return runner.kinds.map((kind) => ({ ...check(kind, 'named'), idle: true }));
  const isCheck = runner.kinds.length > 0 || isUmbrella(runner.name);
  const checks: Check[] = [];
  // A script that is no check by name may hold one in a branch that it does not take.
  for (const inner of isCheck ? (behind ?? []) : []) {
    for (const kind of inner.kinds) {
      const same = checks.find((each) => each.kind === kind);
      if (!same) checks.push(check(kind, runner.kinds.includes(kind) ? 'named' : 'within', inner));
      else if (same.language !== inner.language) same.language = undefined;
    }
  }
  const missing = (kinds: readonly CheckKind[]): CheckKind[] =>
    kinds.filter((kind) => !checks.some((each) => each.kind === kind));
  checks.push(...missing(runner.kinds).map((kind) => check(kind, 'named')));
  if (runner.kinds.length) return checks;
  if (!runner.script && !hasHooks) return runner.implies.map((kind) => check(kind, 'likely'));
  const certainty = isUmbrella(runner.name) && !checks.length ? 'likely' : 'possible';
  return [...checks, ...missing(CHECK_KINDS).map((kind) => check(kind, certainty))];
}

/** An MCP tool such as `run_tests` is known only by its name. */
function checksOfTool({ tool }: Call, { event }: Scene): Check[] {
  const name = tool.slice(tool.lastIndexOf('__') + 2);
  const kinds = /^(run|exec|test|build|lint|type)/i.test(name) ? kindsOfScript(name) : [];
  const statement = { argv: [], forms: [] };
  return kinds.map((kind) => ({
    kind,
    implies: [],
    runner: UNNAMED,
    statement,
    folder: event.cwd,
    certainty: 'likely',
  }));
}

/** The checks that a call runs, in order. */
export function checksIn(call: Call, scene: Scene): Check[] {
  if (call.class === 'mcp') return checksOfTool(call, scene);
  const own = scene.analysis.statements.filter(({ script }) => !script).slice(0, 200);
  return own.flatMap((statement) => checksOf(statement, scene)).slice(0, MAX_CHECKS);
}
