import { splitAssignment } from '../args.ts';
import { assign, deeper, environmentOf } from '../frame.ts';
import type { Invocation, Programs } from '../invocation.ts';
import { valuesOf } from '../parameters.ts';
import { parseScript } from '../syntax.ts';
import { isKnown } from '../unknowns.ts';

const SHORT_OPTIONS: Record<string, string> = { e: 'errexit', u: 'nounset' };

function changeFolder(call: Invocation, target: string | undefined): string {
  const { scope } = call.frame;
  const next =
    target === '-' ? valuesOf('OLDPWD', call.frame) : target === undefined ? valuesOf('HOME', call.frame) : [target];
  const cwd = call.absolute(next.join('') || '.');
  scope.variables.set('OLDPWD', [scope.cwd]);
  scope.cwd = cwd;
  return '';
}

export function wholeEnvironment(call: Invocation): string {
  // Secrets that the call has loaded are in there too.
  const loaded = call.unknowns.derive(Object.values(environmentOf(call.frame)).join(''));
  return call.unknowns.from({ kind: 'environment', name: 'the environment' }) + loaded;
}

function declare(call: Invocation): string {
  const args = call.parse();
  for (const operand of args.operands) {
    const [name, value] = splitAssignment(operand) ?? [operand];
    if (value !== undefined) assign(call.frame, name, [value]);
    if (call.program === 'export' || args.has('-x')) call.frame.scope.exported.add(name);
  }
  return args.operands.length ? '' : wholeEnvironment(call);
}

function set(call: Invocation): string {
  const { scope } = call.frame;
  for (const [index, arg] of call.args.entries()) {
    if (arg === '--' || (index === 0 && !/^[-+]/.test(arg))) {
      scope.args = [scope.args[0] ?? '', ...call.args.slice(arg === '--' ? index + 1 : 0)];
      break;
    }
    const letters = /^[-+]\w{1,20}$/.test(arg) ? [...arg.slice(1)] : [];
    for (const name of letters.map((letter) => (letter === 'o' ? call.args[index + 1] : SHORT_OPTIONS[letter]))) {
      if (name) scope.options[arg.startsWith('-') ? 'add' : 'delete'](name);
    }
  }
  return call.args.length ? '' : wholeEnvironment(call);
}

function fieldsOf({ frame, unknowns }: Invocation, line: string): string[] {
  // Cut at its equals sign, a line of settings starts with a name, which gives nothing away.
  if (frame.env.IFS === '=' && !isKnown(line)) return [unknowns.derive(line, true)];
  return line.split(frame.env.IFS?.length === 1 ? frame.env.IFS : /\s+/);
}

function read(call: Invocation): string {
  const args = call.parse('-p -d -n -N -t -u -a -i');
  const names = [...args.operands, ...args.values('-a')];
  const line = call.stdin.split('\n', 1)[0]?.trim() || call.unknowns.plain;
  const words = names.length > 1 ? fieldsOf(call, line) : [line];
  for (const [index, name] of (names.length ? names : ['REPLY']).entries()) {
    assign(call.frame, name, [words[index] ?? call.unknowns.derive(line)]);
  }
  return '';
}

/** What the shell does itself. */
export const BUILTINS: Programs = {
  'cd chdir': (call) => changeFolder(call, call.parse().operands[0]),
  pushd: (call) => {
    call.frame.scope.folders.push(call.frame.scope.cwd);
    return changeFolder(call, call.parse().operands[0] ?? '-');
  },
  popd: (call) => changeFolder(call, call.frame.scope.folders.pop() ?? '.'),
  'export declare typeset local readonly': declare,
  set,
  read,
  'mapfile readarray': (call) => {
    const lines = call.stdin.split('\n').filter(Boolean);
    assign(call.frame, call.parse('-d -n -s -u').operands[0] ?? 'MAPFILE', lines);
    return '';
  },
  unset: (call) => {
    const { scope } = call.frame;
    for (const name of call.parse().operands) {
      scope.functions.delete(name);
      assign(call.frame, name, ['']);
    }
    return '';
  },
  shift: ({ frame: { scope }, args }) => {
    scope.args = [scope.args[0] ?? '', ...scope.args.slice(1 + (Number(args[0]) || 1))];
    return '';
  },
  'test [': (call) => {
    for (const arg of call.args) if (arg.length === 1) call.unknowns.vouchFor(arg);
    return '';
  },
  ': true false exit return break continue sleep wait umask ulimit shopt hash': () => '',
  eval: (call) => {
    const { shell, trace, wrappers } = call.frame;
    return shell.script(trace.spelledOut(call.args.join(' ')), deeper(call.frame, { wrappers: [...wrappers, 'eval'] }));
  },
  // A handler runs at the end, when the variables that it names have been set.
  trap: (call) => {
    const [handler = '', ...signals] = call.parse().operands;
    if (signals.length && handler !== '-') {
      const frame = deeper(call.frame, { decidesStatus: false, wrappers: [...call.frame.wrappers, 'trap'] });
      frame.trace.atExit.push(() => frame.shell.script(handler, frame));
    }
    return '';
  },
  alias: (call) => {
    for (const [name, text] of call.args.map((arg) => splitAssignment(arg) ?? [])) {
      const body = name && parseScript(call.frame.trace.charge(`${text} "$@"`)).commands[0]?.command;
      if (body) call.frame.scope.functions.set(name, body);
    }
    return '';
  },
};
