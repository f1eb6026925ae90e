import { LIMITS, LimitPassed } from './limits.ts';
import type { ParsedScript, SyntaxNode } from './syntax.ts';
import type { Trace } from './trace.ts';

/** The state of one shell process. */
export interface Scope {
  cwd: string;
  /** A plain variable is a list of one. */
  variables: Map<string, string[]>;
  /** The values that a variable keeps if a branch that set it is not taken. */
  rivals: Map<string, string[][]>;
  exported: Set<string>;
  functions: Map<string, SyntaxNode>;
  /** `$0` and the positional parameters. */
  args: string[];
  /** The stack of `pushd`. */
  folders: string[];
  /** Which of `errexit`, `nounset` and `pipefail` are on. */
  options: Set<string>;
}

/** Another machine, or a container. */
export interface Remote {
  name: string;
  /** Folders of this machine, by their path in the container. */
  mounts?: [inside: string, outside: string][];
  /** A new container: its own files are lost anyway. */
  fresh?: boolean;
}

/** The ways back into the interpreter. Each gives what would be printed. */
export interface Shell {
  script(script: string | ParsedScript, frame: Frame): string;
  node(node: SyntaxNode, frame: Frame): string;
  command(argv: string[], frame: Frame): string;
}

/** How one piece of a script is reached. */
export interface Frame {
  shell: Shell;
  trace: Trace;
  scope: Scope;
  stdin: string;
  /** Variables set for one command only. */
  env: Record<string, string>;
  wrappers: string[];
  /** The functions and files being run, outermost first. */
  callers: string[];
  depth: number;
  decidesStatus: boolean;
  /** It is in a branch that may not be taken. */
  conditional: boolean;
  script?: string;
  remote?: Remote;
}

export const REMOTE_HOME = '/home/remote';

export function newScope(cwd: string, variables: Record<string, string>): Scope {
  return {
    cwd,
    variables: new Map(Object.entries({ ...variables, IFS: ' \t\n' }).map(([name, value]) => [name, [value]])),
    rivals: new Map(),
    exported: new Set(Object.keys(variables)),
    functions: new Map(),
    args: ['sh'],
    folders: [],
    options: new Set(),
  };
}

export function deeper(frame: Frame, changes?: Partial<Frame>): Frame {
  if (frame.depth >= LIMITS.depth) throw new LimitPassed('it is nested too deeply');
  return { ...frame, ...changes, depth: frame.depth + 1 };
}

/** A copy of the shell, whose changes do not come back. */
export function subshell(frame: Frame, changes?: Partial<Frame>): Frame {
  const { cwd, variables, rivals, exported, functions, args, folders, options } = frame.scope;
  frame.trace.step((variables.size + functions.size) >> 5);
  const scope: Scope = {
    cwd,
    args,
    variables: new Map(variables),
    rivals: new Map(rivals),
    exported: new Set(exported),
    functions: new Map(functions),
    folders: [...folders],
    options: new Set(options),
  };
  return deeper(frame, { scope, ...changes });
}

/** The variables that a program started from this frame is given. */
export function environmentOf({ scope, env, trace }: Frame): Record<string, string> {
  trace.step(scope.exported.size >> 4);
  const known = [...scope.exported].filter((name) => scope.variables.has(name));
  return { ...Object.fromEntries(known.map((name) => [name, scope.variables.get(name)?.[0] ?? ''])), ...env };
}

/** A new shell process. It sees only what was exported. */
export function childShell(frame: Frame, args: string[]): Frame {
  const scope = { ...newScope(frame.scope.cwd, environmentOf(frame)), args, functions: new Map(frame.scope.functions) };
  return deeper(frame, { scope, env: {}, conditional: false });
}

export function assign({ scope, conditional }: Frame, name: string, values: string[]): void {
  const earlier = scope.variables.get(name);
  if (conditional && earlier) scope.rivals.set(name, [...(scope.rivals.get(name) ?? []), earlier].slice(-8));
  else scope.rivals.delete(name);
  scope.variables.set(name, values);
}
