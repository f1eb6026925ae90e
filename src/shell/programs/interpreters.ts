import { basename } from 'node:path/posix';
import { isUrl } from '../address.ts';
import { Args } from '../args.ts';
import { deeper } from '../frame.ts';
import { runInline } from '../inline/run.ts';
import type { Language } from '../inline/tokens.ts';
import type { Invocation, Program, Programs } from '../invocation.ts';
import { valuesOf } from '../parameters.ts';
import { startsUnknown } from '../unknowns.ts';

/** Installed code, which is a program like any other, and the person's own start-up files. */
const INSTALLED =
  /\/(node_modules|\.?venv|site-packages|vendor|\.nvm|\.cargo|\.local|\.sdkman|\.pyenv)\/|^\/(usr\/(?!src)|s?bin\/|etc\/|opt\/homebrew\/|nix\/)|\/(\.\w+(rc|profile|env)|\.profile|\.env[^/]*|gradlew|mvnw|configure)$/;
/** Entry points that the tables know by name. */
const ENTRY_POINTS = /(^|\/)(artisan|manage\.py|console|ace|yii|spark|rails|rake|gatelog(\.c?js)?)$|\/\.bin\/|typeorm/;

const SHEBANGS: [RegExp, Language | 'shell'][] = [
  [/\b(ba|z|da|k)?sh\b/, 'shell'],
  [/python|uv run/, 'python'],
  [/node|bun|deno|tsx/, 'javascript'],
  [/ruby/, 'ruby'],
  [/perl/, 'perl'],
  [/php/, 'php'],
];

const leadingArgs = (words: string[], valued: string): Args => new Args(words, valued, { leading: true });

/** The text of a script: what the call wrote there, or a small file of the person's own. */
function textOf(call: Invocation, file: string): string | undefined {
  if (/^(-|\/dev\/stdin)$/.test(file)) return call.stdin;
  const { trace } = call.frame;
  const written = call.written(file);
  if (written !== undefined) return trace.spelledOut(written);
  const { path, remote } = call.locate(file);
  call.name(file);
  return remote || startsUnknown(path) || INSTALLED.test(path)
    ? undefined
    : (trace.disk.text(path) ?? trace.disk.archiveOf(path));
}

/** This run, as seen from inside a script file. Undefined when the file is already running. */
function inside(call: Invocation, file: string): Invocation | undefined {
  const script = call.show(call.absolute(file));
  const { callers } = call.frame;
  return callers.includes(script) ? undefined : call.with({ script, callers: [...callers, script] });
}

function runFile(call: Invocation, language: Language | 'shell', [file = '', ...args]: string[]): string | undefined {
  call.spell([file, ...args]);
  const text = isUrl(file) ? call.send(file) : textOf(call, file);
  const place = inside(call, file);
  if (text === undefined && language === 'shell')
    call.emit({ kind: 'evaluate', origin: 'unknown', from: call.show(file) });
  if (text === undefined || !place) return undefined;
  if (language !== 'shell') return runInline(place, language, text, args, call.written(file) === undefined);
  const env = { ...call.frame.env, BASH_SOURCE: file };
  return place.with({ env, stdin: text === call.stdin ? '' : call.stdin }).shell(text, [file, ...args]);
}

/** A program that was named by its path may be a script. `known`: the tables know its name as well. */
export function runExecutable(call: Invocation, known: boolean): string | undefined {
  const [file = ''] = call.argv;
  if (known && file.startsWith('/') && call.written(file) === undefined) return undefined;
  const text = textOf(call, file);
  if (!text || call.runsUnseen(text)) return undefined;
  const shebang = /^#!.*/.exec(text)?.[0];
  const language = shebang ? SHEBANGS.find(([name]) => name.test(shebang))?.[1] : 'shell';
  return language && (!known || language === 'shell') ? runFile(call, language, call.argv) : undefined;
}

function shell(call: Invocation): string | undefined {
  const words = call.args.map((arg) => arg.replace(/^\+(?=\w+$)/, '-'));
  const args = leadingArgs(words, '-o -O --rcfile --init-file');
  const [first, ...rest] = args.operands;
  if (args.has('-n --version --help')) return '';
  if (args.has('-c --command'))
    return call.shell(args.value('--command') ?? first ?? '', rest.length ? rest : undefined);
  if (first !== undefined && first !== '-' && !args.has('-s')) return runFile(call, 'shell', args.operands);
  return call.with({ stdin: '' }).shell(call.stdin, ['sh', ...args.operands]);
}

function source(call: Invocation): string {
  const [file = '', ...args] = call.args;
  const content = file.startsWith('/dev/') ? '' : call.read(file);
  const text = textOf(call, file);
  const place = inside(call, file);
  const { scope, shell: interpreter } = call.frame;
  // Whatever an unseen file sets is in the environment from now on, under names that are not known.
  if (text === undefined) {
    scope.variables.set(file, [content]);
    scope.exported.add(file);
  }
  if (text === undefined || !place) return '';
  const outer = { args: scope.args, source: valuesOf('BASH_SOURCE', call.frame) };
  if (args.length) scope.args = [outer.args[0] ?? '', ...args];
  scope.variables.set('BASH_SOURCE', [file]);
  const printed = interpreter.script(text, deeper(place.frame));
  scope.args = outer.args;
  scope.variables.set('BASH_SOURCE', outer.source);
  return printed;
}

/** `code` names the options that give a program's text, and `valued` the others that take a value. */
function interpreter(language: Language, code: string, valued: string): Program {
  return (call) => {
    const ends = language === 'python' ? call.args.findIndex((arg) => arg === '-m' || arg === '-c') : -1;
    const own = ends < 0 || call.args.slice(0, ends).some((arg) => arg.endsWith('.py')) ? call.args.length : ends + 2;
    const args = leadingArgs(call.args.slice(0, own), `${code} ${valued}`);
    const operands = [...args.operands, ...call.args.slice(own)];
    const module = language === 'python' ? args.value('-m') : undefined;
    if (module) return call.become([module, ...operands], call, `${call.program} -m`);
    if (args.has(code)) {
      const filters = (language === 'perl' || language === 'ruby') && args.has('-n -p -i');
      const input = filters ? call.input(operands) : '';
      if (filters && args.has('-i')) for (const file of operands) call.write(file, '', { change: 'edit' });
      const text = args.values(code).join('\n');
      const printed = runInline(call, language, args.has('-p --print') && !filters ? `print(${text})` : text, operands);
      return printed + (args.has('-i') ? '' : call.unknowns.derive(input));
    }
    const [file = '-', ...rest] = /^(run|watch)$/.test(operands[0] ?? '')
      ? leadingArgs(operands.slice(1), valued).operands
      : operands;
    if (args.has('--version -v -V --help --check --test -c -l')) return undefined;
    if (file === 'eval') return runInline(call, language, rest[0] ?? '', rest.slice(1));
    if (file === '-')
      return runInline(call.with({ stdin: '' }), language, call.frame.trace.spelledOut(call.stdin), rest);
    if (ENTRY_POINTS.test(file)) return call.become([file.includes('typeorm') ? 'typeorm' : file, ...rest]);
    return /^(bun|deno)$/.test(call.program) && !basename(file).includes('.')
      ? undefined
      : runFile(call, language, [file, ...rest]);
  };
}

/** Programs that run a script. */
export const INTERPRETERS: Programs = {
  'sh bash zsh dash ksh ash mksh fish csh tcsh': shell,
  'source .': source,
  'python pypy py ipython': interpreter('python', '-c', '-m -W -X'),
  'node nodejs tsx ts-node bun deno zx': interpreter(
    'javascript',
    '-e --eval -p --print -pe',
    '-r --require --import --loader --env-file --cwd --filter',
  ),
  ruby: interpreter('ruby', '-e', '-r -I -C'),
  perl: interpreter('perl', '-e -E', '-I -M -m'),
  php: interpreter('php', '-r', '-d'),
  'osascript lua Rscript': (call) => {
    const args = call.parse('-e');
    call.runsUnseen(args.value('-e') ?? (args.operands.every((word) => word === '-') ? call.stdin : ''));
    return undefined;
  },
};
