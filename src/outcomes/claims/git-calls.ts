import { basename, resolve } from 'node:path';
import type { Result } from '../../event/call.ts';
import type { Statement } from '../../event/effect.ts';
import type { Turn } from '../../session/decider.ts';
import type { Scene } from './world.ts';

/** A call that tried to commit or to push. */
export type GitCall = {
  seq: number;
  /** The keyed hash of its working tree. */
  root: string;
  /** Absent when neither its status nor its output tells. */
  ok?: boolean;
  /** The commits that git reported. */
  hashes: string[];
  /** Keyed hashes of what a push named: its remote, and each local ref with its name there. */
  remote?: string;
  refs: [from: string, to: string][];
};

export const COMMITS = 'claims.commit';
export const PUSHES = 'claims.push';
const KEPT = 100;

/** A git command's subcommand and what follows it. */
export function gitCommandOf(argv: string[]): string[] | undefined {
  const start = argv[0] === 'rtk' ? 1 : 0;
  if (basename(argv[start] ?? '') !== 'git') return undefined;
  let at = start + 1;
  while (argv[at]?.startsWith('-')) at += /^-[Cc]$/.test(argv[at] ?? '') ? 2 : 1;
  return argv.slice(at);
}

/** Whether the call's exit status says that a statement succeeded. */
export function statusOf({ decidesStatus }: Statement, { exitCode, exitedWell }: Result): boolean | undefined {
  if (!decidesStatus) return undefined;
  return exitCode === undefined ? exitedWell || undefined : exitCode === 0;
}

function commitIn(output: string, status?: boolean): Pick<GitCall, 'ok' | 'hashes' | 'refs'> {
  const hashes = [...output.matchAll(/^\[[^\]\n]{1,200} ([0-9a-f]{7,64})\] /gm)].map((match) => match[1] ?? '');
  const refused = /^(nothing (added )?to commit|no changes added to commit|fatal: )/m.test(output);
  return { ok: hashes.length > 0 || (status ?? (refused ? false : undefined)), hashes: hashes.slice(-20), refs: [] };
}

function pushIn(
  args: string[],
  output: string,
  status: boolean | undefined,
  { digest }: Scene,
): Omit<GitCall, 'seq' | 'root'> {
  const [remote, ...refspecs] = args.filter((arg) => !arg.startsWith('-'));
  const reported = [...output.matchAll(/^ ?[ +*!=] (?:\[[a-z ]+\]|[0-9a-f.]+) +(\S+) +-> (\S+)/gm)].map((match) =>
    match.slice(1),
  );
  const named = refspecs.map((refspec) => refspec.replace(/^\+|refs\/(heads|tags)\//g, '').split(':'));
  const refs = (reported.length ? reported : named.filter(([from, to]) => from && (to ?? from) !== 'HEAD'))
    .slice(0, 20)
    .map(([from = '', to = from]): [string, string] => [digest(from), digest(to)]);
  const refused = /^ ?! \[|^error: failed to push|^fatal: /m.test(output);
  const ok = status || (refused ? false : reported.length > 0 || status);
  return { ok, hashes: [], remote: remote && digest(remote), refs };
}

/** Remembers a call's commits and pushes from its output alone; the repository is asked only once they are claimed. */
export function noteGitCalls(result: Result, output: string, scene: Scene): (turn: Turn) => void {
  const { analysis, event, world, digest } = scene;
  const calls = analysis.statements.flatMap((statement): [string, Omit<GitCall, 'seq'>][] => {
    const [name = '', ...args] = gitCommandOf(statement.argv) ?? [];
    if (!/^(commit|push|revert|cherry-pick)$/.test(name) || args.includes('--dry-run')) return [];
    const option = statement.argv.indexOf('-C');
    const folder = resolve(statement.cwd ?? event.cwd, option === 1 ? (statement.argv[2] ?? '') : '');
    const root = digest(world.rootOf(folder) ?? folder);
    const status = statusOf(statement, result);
    if (name === 'push') return [[PUSHES, { root, ...pushIn(args, output, status, scene) }]];
    return args.includes('--no-commit') ? [] : [[COMMITS, { root, ...commitIn(output, status) }]];
  });
  return ({ state, seq }) => {
    for (const [at, [kind, call]] of calls.entries()) {
      state.set(kind, `${seq}.${at}`, { ...call, seq });
      state.keepNewest(kind, KEPT);
    }
  };
}
