import { basename } from 'node:path/posix';
import type { Statement } from '../event/effect.ts';
import type { Frame } from './frame.ts';
import { isGlob } from './glob.ts';
import { Invocation, programName } from './invocation.ts';
import { programFor } from './programs/all.ts';
import { runExecutable } from './programs/interpreters.ts';
import { subcommandOf } from './programs/subcommands.ts';
import { isKnown, startsUnknown } from './unknowns.ts';

const PATH_LIKE = /^(?:--?[\w-]+=|\w+:(?=\/[^/]))?([^\s:=]*\/\S*|\.\S+)$/;

/** A program that no table knows may do anything with the paths it is given. */
function nameOperands(call: Invocation): undefined {
  for (const arg of call.args) call.name(PATH_LIKE.exec(arg)?.[1] ?? '');
  return undefined;
}

function perform(call: Invocation): string | undefined {
  const path = call.argv[0] ?? '';
  if (startsUnknown(basename(path)) && call.runsUnseen(basename(path))) {
    // An empty variable, as `$SUDO` often is, leaves the next word to be the program.
    const vanishes =
      path.length === 1 && call.unknowns.in(path)[0]?.unset && programFor(programName(call.args[0] ?? ''));
    return vanishes ? call.become(call.args, call, call.show(path)) : nameOperands(call);
  }
  const program = programFor(call.program);
  const printed = path.includes('/') ? runExecutable(call, program !== undefined) : undefined;
  return (program ?? nameOperands)(call) ?? printed;
}

/** Follows one command through its wrappers, and gives what it would print. */
export function runCommand(first: string[], start: Frame): string {
  const { trace } = start;
  const { unknowns } = trace;
  const statement: Statement = { argv: [], forms: [] };
  const index = trace.statements.push(statement) - 1;
  const run = { kind: 'run' as const, program: '', statement: index };
  trace.effects.push(run);
  for (let next = { argv: first, frame: start }; ; ) {
    const { frame } = next;
    const [name = '', ...args] = next.argv;
    const argv = [(name.startsWith('/') && isGlob(name) && trace.disk.matches(name)[0]) || name, ...args];
    const call = new Invocation(argv, frame, index);
    const { wrappers, decidesStatus, script } = frame;
    const [cwd, remote] = [isKnown(frame.scope.cwd) ? frame.scope.cwd : undefined, frame.remote?.name];
    trace.step(1 + (argv.length >> 2));
    Object.assign(statement, {
      argv: argv.map((arg) => unknowns.show(arg)),
      cwd,
      wrappers,
      decidesStatus,
      script,
      remote,
    });
    call.spell(argv);
    Object.assign(run, { program: unknowns.show(call.program), subcommand: subcommandOf(call), remote });
    const printed = perform(call);
    if (!call.successor) return printed ?? unknowns.derive(frame.stdin, true);
    next = call.successor;
  }
}
