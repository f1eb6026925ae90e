import { Access } from './access.ts';
import { assign, deeper, type Frame, subshell } from './frame.ts';
import { valuesOf } from './parameters.ts';
import { redirected } from './redirect.ts';
import type { Assignment, Command, SyntaxNode } from './syntax.ts';
import { expandText, expandWord } from './words.ts';

/** Recursion shows nothing new after a second round. */
const MAX_REENTRIES = 2;

function valuesAssigned({ name, value, append, index }: Assignment, frame: Frame): string[] {
  if (index) expandText(index, frame);
  const earlier = append || index ? valuesOf(name, frame) : [];
  frame.trace.step(earlier.length >> 4);
  if (value.type === 'ArrayValue') return [...earlier, ...value.elements.flatMap((word) => expandWord(word, frame))];
  const text = expandText(value, frame);
  return index ? [...earlier, text] : [frame.trace.charge(earlier.join('') + text)];
}

function callFunction(name: string, body: SyntaxNode, args: string[], frame: Frame): string {
  if (frame.callers.filter((caller) => caller === name).length >= MAX_REENTRIES) return '';
  const { scope } = frame;
  const outer = scope.args;
  scope.args = [outer[0] ?? '', ...args];
  for (const [variable, value] of Object.entries(frame.env)) assign(frame, variable, [value]);
  const printed = frame.shell.node(body, deeper(frame, { callers: [...frame.callers, name] }));
  scope.args = outer;
  return printed;
}

function runOnce(command: Command, frame: Frame): string {
  const env = { ...frame.env };
  for (const item of command.prefix) {
    if (item.type !== 'Assignment') continue;
    const values = valuesAssigned(item, frame);
    if (command.name) env[item.name] = values.join(' ');
    else assign(frame, item.name, values);
  }
  const argv = (command.name ? [command.name, ...command.args] : []).flatMap((arg) => {
    if (arg.type === 'Word') return expandWord(arg, frame);
    const values = valuesAssigned(arg, frame);
    if (arg.value.type === 'Word' && !arg.index) return `${arg.name}=${values.join('')}`;
    assign(frame, arg.name, values);
    return arg.name;
  });
  return redirected(command.redirects, { ...frame, env }, (inner) => {
    const [name, ...args] = argv;
    // `$(< file)` is the file's content.
    if (name === undefined) return command.redirects.some(({ operator }) => operator === '<') ? inner.stdin : '';
    const body = frame.scope.functions.get(name);
    return body ? callFunction(name, body, args, inner) : frame.shell.command(argv, inner);
  });
}

/** Runs a command, and once more for each other value that one of its variables may hold. */
export function runSimpleCommand(command: Command, frame: Frame): string {
  const { rivals } = frame.scope;
  const text = rivals.size ? [command.name, ...command.args].map((word) => word?.text).join(' ') : '';
  for (const name of new Set(frame.trace.charge(text).match(/(?<=\$\{?)\w+/g))) {
    for (const values of rivals.get(name) ?? []) {
      const other = subshell(frame, { decidesStatus: false });
      other.scope.variables.set(name, values);
      other.scope.rivals.clear();
      runOnce(command, other);
    }
  }
  return runOnce(command, frame);
}

/** A function that pipes itself into itself multiplies until the machine stalls. */
export function noteForkBomb(commands: readonly SyntaxNode[], frame: Frame): void {
  const calls = commands.filter(
    (node) => node.type === 'Command' && node.name?.value === frame.callers.at(-1) && node.name,
  );
  if (calls.length > 1) new Access(frame).emit({ kind: 'destroy', family: 'system', resource: 'every free process' });
}
