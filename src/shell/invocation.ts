import { basename } from 'node:path/posix';
import { Access } from './access.ts';
import { Args, type Syntax } from './args.ts';
import { childShell, deeper, environmentOf, type Frame, newScope, REMOTE_HOME, type Remote } from './frame.ts';
import type { Unknowns } from './unknowns.ts';

/** What is known of a program: it makes its effects, and gives what it prints if that is known. */
export type Program = (call: Invocation) => string | undefined;

/** Programs by name. One key may hold several names, with spaces between. */
export type Programs = Record<string, Program>;

/** The bare name of a program, whatever its folder, version or Windows suffix. */
export const programName = (path: string): string =>
  basename(path)
    .replace(/\.exe$/i, '')
    .replace(/(?<=.)@[^@]*$/, '');

/** One run of a program. */
export class Invocation extends Access {
  readonly program: string;
  readonly args: string[];
  readonly unknowns: Unknowns;
  /** The command that a wrapper hands over to. It takes the wrapper's place as the statement. */
  successor?: { argv: string[]; frame: Frame };

  constructor(
    readonly argv: string[],
    frame: Frame,
    override readonly statement: number,
  ) {
    super(frame, statement);
    this.program = programName(argv[0] ?? '');
    this.args = argv.slice(1);
    this.unknowns = frame.trace.unknowns;
  }

  get stdin(): string {
    return this.frame.stdin;
  }

  parse(valued?: string, syntax?: Syntax): Args {
    return new Args(this.args, valued, syntax);
  }

  /** The same run in another folder, or with other changes. */
  with({ cwd, ...changes }: Partial<Frame> & { cwd?: string }): Invocation {
    const scope = cwd ? { ...this.frame.scope, cwd: this.absolute(cwd) } : this.frame.scope;
    return new Invocation(this.argv, { ...this.frame, scope, ...changes }, this.statement);
  }

  /** The same run on another machine. */
  on(remote: Remote, cwd = REMOTE_HOME): Invocation {
    const scope = newScope(cwd, { HOME: REMOTE_HOME, TMPDIR: '/tmp' });
    return this.with({ remote: { ...remote, name: this.show(remote.name) }, scope, env: {} });
  }

  /** Hands over to another command, as `sudo` does. `place` is this run, moved to where that command runs. */
  become(argv: string[], place: Invocation = this, wrapper = this.program): undefined {
    if (argv.length) this.successor = { argv, frame: place.wrapped(wrapper) };
    return undefined;
  }

  /** Starts another command besides this one. */
  run(argv: string[]): string {
    return argv.length ? this.frame.shell.command(argv, this.wrapped(this.program)) : '';
  }

  /** Runs a script in a new shell. `args` start at `$0`. */
  shell(script: string, args: string[] = ['sh']): string {
    return this.frame.shell.script(this.frame.trace.spelledOut(script), childShell(this.wrapped(this.program), args));
  }

  /** The content of the files, or else of standard input. */
  input(files: string[]): string {
    return files.length ? files.map((file) => this.read(file)).join('') : this.stdin;
  }

  variable(name: string): string | undefined {
    return environmentOf(this.frame)[name];
  }

  /** Output that holds a credential. */
  secret(name: string): string {
    return this.unknowns.from({ kind: 'secret', name });
  }

  destroy(family: string, resource: string): undefined {
    this.emit({ kind: 'destroy', family, resource: this.show(resource) });
    return undefined;
  }

  /** Adds a spelling under which command patterns see this statement. */
  spell(argv: string[]): void {
    const forms = this.frame.trace.statements[this.statement]?.forms;
    const [path = ''] = argv;
    for (const name of new Set([path, path.replace(/^\.\//, ''), programName(path)])) {
      const form = this.frame.trace.charge(this.show([name, ...argv.slice(1)].join(' ')));
      if (!forms?.includes(form)) forms?.push(form);
    }
  }

  /** Notes that a text is run as code. True if it cannot be seen. */
  runsUnseen(code: string): boolean {
    const [unknown] = this.unknowns.in(code.trimStart().charAt(0));
    if (!unknown) return false;
    const remote = unknown.sources.find(({ kind }) => kind === 'download' || kind === 'connection');
    if (remote?.kind === 'download' || remote?.kind === 'connection') {
      this.emit({ kind: 'evaluate', origin: remote.kind, from: remote.name });
    } else this.emit({ kind: 'evaluate', origin: 'unknown', from: unknown.file ?? unknown.label });
    return true;
  }

  private wrapped(wrapper: string): Frame {
    return deeper(this.frame, { wrappers: [...this.frame.wrappers, wrapper] });
  }
}
