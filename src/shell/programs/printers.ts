import { basename, dirname } from 'node:path/posix';
import { assign } from '../frame.ts';
import type { Invocation, Programs } from '../invocation.ts';
import { valuesOf } from '../parameters.ts';
import { isKnown, startsUnknown, withoutMarks } from '../unknowns.ts';
import { wholeEnvironment } from './builtins.ts';

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r' };

export function unescaped(text: string): string {
  return text.replace(/\\(x[\da-f]{2}|0?[0-7]{1,3}|[ntr\\'"`])/gi, (_, code: string) => {
    if (/^[x\d]/i.test(code))
      return String.fromCharCode(/^x/i.test(code) ? Number.parseInt(code.slice(1), 16) : Number.parseInt(code, 8));
    return ESCAPES[code] ?? code;
  });
}

function echo({ args }: Invocation): string {
  const first = args.findIndex((arg) => !/^-[neE]+$/.test(arg));
  const options = args.slice(0, first < 0 ? undefined : first).join('');
  const text = first < 0 ? '' : args.slice(first).join(' ');
  return (options.includes('e') ? unescaped(text) : text) + (options.includes('n') ? '' : '\n');
}

function printf(call: Invocation): string {
  const args = call.parse('-v', { leading: true, whole: true });
  const [format = '', ...values] = args.operands;
  let [text, used] = ['', 0];
  do {
    const before = used;
    text += call.frame.trace.charge(
      unescaped(format).replace(/%[-+ #\d.*]{0,12}([a-zA-Z%])/g, (_, kind: string) => {
        const value = kind === '%' ? '%' : (values[used++] ?? '');
        return kind === 'b' ? unescaped(value) : value;
      }),
    );
    if (used === before) break;
  } while (used < values.length);
  const variable = args.value('-v');
  if (variable) assign(call.frame, variable, [text]);
  return variable ? '' : text.replaceAll('\0', '\n');
}

/** Undoes an encoding, so that `echo … | base64 -d | sh` shows its script. */
function decode(call: Invocation, input: string, encoding: 'base64' | 'hex'): string {
  if (!isKnown(input)) return call.unknowns.derive(input);
  return withoutMarks(Buffer.from(input.replace(/\s/g, ''), encoding).toString());
}

function mktemp(call: Invocation): string {
  const args = call.parse('-p --suffix');
  const [template] = args.operands;
  const inTemp = !template || args.has('-t --tmpdir');
  const folder = args.value('-p --tmpdir') || (inTemp ? valuesOf('TMPDIR', call.frame).join('') || '/tmp' : '');
  const name = `${template ?? 'tmp.XXXXXX'}${call.statement}`;
  const path = folder ? `${folder}/${name}` : name;
  if (!inTemp) call.write(path, '', { change: 'create' });
  if (args.has('-d --directory')) call.frame.trace.disk.makeFolder(call.locate(path).path);
  return `${path}\n`;
}

/** Programs whose output can be worked out. */
export const PRINTERS: Programs = {
  'echo print': echo,
  printf,
  mktemp,
  yes: () => 'y\n',
  pwd: (call) => `${call.frame.scope.cwd}\n`,
  whoami: (call) => `${valuesOf('USER', call.frame).join('')}\n`,
  dirname: ({ args: [path = ''], unknowns }) =>
    startsUnknown(basename(path)) && !path.includes('/') ? unknowns.plain : `${dirname(path)}\n`,
  basename: ({ args: [path = '', suffix] }) => `${basename(path, suffix)}\n`,
  'realpath readlink greadlink': (call) => `${call.locate(call.parse().operands[0] ?? '.').path}\n`,
  'which type whereis': (call) => `${call.unknowns.plain}/${basename(call.parse().operands[0] ?? '')}\n`,
  printenv: (call) => {
    const names = call.parse().operands;
    return names.length
      ? `${names.flatMap((name) => valuesOf(name, call.frame)).join('\n')}\n`
      : wholeEnvironment(call);
  },
  'base64 gbase64': (call) => {
    const args = call.parse('-w -b -i -o --wrap --input --output');
    const input = call.input([...args.operands, ...args.values('-i --input')]);
    const output = args.has('-d -D --decode') ? decode(call, input, 'base64') : call.unknowns.derive(input);
    call.write(args.value('-o --output') ?? '', output);
    return args.has('-o --output') ? '' : output;
  },
  xxd: (call) => {
    const args = call.parse('-c -g -l -s');
    const input = call.input(args.operands.slice(0, 1));
    return args.has('-r') ? decode(call, input, 'hex') : call.unknowns.derive(input);
  },
  rev: (call) => call.input(call.parse().operands).replace(/.+/g, (line) => [...line].reverse().join('')),
};
