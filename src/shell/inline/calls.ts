import { isUrl } from '../address.ts';
import type { Invocation } from '../invocation.ts';
import { destroyedBy } from '../programs/sql.ts';
import { aimsAtTestData } from '../programs/test-data.ts';
import { isGlimpse, isKnown } from '../unknowns.ts';

/** A value in inline code: one text, or the texts of a list. */
export type Value = string[];

/** One call of a function in inline code. */
export interface Use {
  call: Invocation;
  /** The function's dotted name. */
  name: string;
  /** The value before the dot, as in `Path("a").unlink()`. Empty after a module's name. */
  receiver: string;
  args: Value[];
  /** The arguments' texts, in order. */
  texts: string[];
  named: Map<string, string>;
  /** Makes a text part of the program's output. */
  print(text: string): void;
}

type Handler = (use: Use) => string | undefined;

const subject = ({ receiver, texts }: Use): string => receiver || (texts[0] ?? '');
const everything = ({ receiver, texts, named }: Use): string => [receiver, ...texts, ...named.values()].join('');

function spawn({ call, args, named, print }: Use): string {
  const [first = [], second = []] = args;
  const place = call.with({ cwd: named.get('cwd'), decidesStatus: false });
  const words =
    args.length > 1 && first.length === 1 && !/\s/.test(first[0] ?? '')
      ? [...first, ...second, ...args.slice(2).flat()]
      : first;
  const output = words.length === 1 ? place.shell(words[0] ?? '') : place.run(words);
  if (!named.has('capture_output') && !named.has('stdout')) print(output);
  return output;
}

function open(use: Use): string {
  const { call, receiver, texts } = use;
  const [path = '', mode = use.named.get('mode') ?? ''] = receiver ? [receiver, ...texts] : texts;
  if (isUrl(path)) return call.send(path);
  if (!/^[wax]/.test(mode)) return call.read(path);
  call.write(path, call.unknowns.plain, { change: mode.startsWith('w') ? 'replace' : 'append' });
  return call.unknowns.plain;
}

function write(change: 'replace' | 'append' | 'erase'): Handler {
  return (use) => {
    use.call.write(subject(use), use.texts[use.receiver ? 0 : 1] ?? '', { change });
    return undefined;
  };
}

function transfer(moves: boolean): Handler {
  return ({ call, receiver, texts }) => {
    call
      .with({ decidesStatus: false })
      .run([moves ? 'mv' : 'cp', '-r', '--', ...[receiver, ...texts].filter(Boolean).slice(0, 2)]);
    return undefined;
  };
}

function remove(recursive: boolean): Handler {
  return (use) => {
    for (const path of use.receiver ? [use.receiver] : (use.args[0] ?? [])) {
      use.call.delete(path, { recursive: recursive || use.named.has('recursive') });
    }
    return undefined;
  };
}

function request({ call, name, texts, named }: Use): string {
  const [first = named.get('url') ?? '', ...rest] = texts.filter((text) => !/^(GET|POST|PUT|PATCH|DELETE)$/.test(text));
  // What a `Request` has made is already on its way.
  if (call.unknowns.sourcesOf(first).some(({ kind }) => kind === 'download') && !rest.length) return first;
  const bodies = ['data', 'json', 'body', 'files', 'params', 'content'].map((key) => named.get(key) ?? '');
  const changes = [name, ...texts, named.get('method') ?? ''].some((text) =>
    /(^|\.)(post|put|patch|delete)$/i.test(text),
  );
  return call.send(first, [...rest, ...bodies].join(''), changes ? { carries: true } : {});
}

function query({ call, texts: [text = ''] }: Use, loss = destroyedBy(text)): undefined {
  return loss && !aimsAtTestData(call) && !call.frame.trace.notes.has('scratch database')
    ? call.destroy('database', loss)
    : undefined;
}

const home = ({ call }: Use): string => call.variable('HOME') ?? call.unknowns.plain;
const joined = ({ receiver, texts }: Use): string => [receiver, ...texts].filter(Boolean).join('/');

/** What the common functions of Python, JavaScript, Ruby, Perl and PHP do, by the end of their dotted names. */
export const CALLS: [RegExp, Handler][] = [
  [
    /(^|\b(os|Kernel|IO|Open3)\.)(system|popen|capture[23]e?)$|subprocess\.\w+$|(^|\.)(execSync|execFile(Sync)?|spawn(Sync)?|check_(call|output)|Popen|shell_exec|passthru|execa\w*)$|(child_process|cp)\.exec$/,
    spawn,
  ],
  [/\bos\.execvp?e?$/, (use) => spawn({ ...use, args: use.args.slice(1, 2) })],
  [/(^|\.)(rmtree|rm_rf|rm_r|remove_(tree|dir|entry)|rimraf(Sync|\.sync)?|removeSync|emptyDir(Sync)?)$/, remove(true)],
  [/(^|\.)(unlink(Sync)?|rmSync|rmdirSync|rm|rm_f)$|\b(os|Deno|fse?|File)\.(remove|delete|rmdir)$/, remove(false)],
  [/(^|\b(io|codecs|File|URI)\.|\)\.)open$/, open],
  [
    /(^|\.)(read_(text|bytes)|readFile(Sync)?|readTextFile(Sync)?|createReadStream|file_get_contents|dotenv_values)$|\b(File|IO)\.(read|readlines|binread)$|Bun\.file$/,
    (use) => (isUrl(subject(use)) ? use.call.send(subject(use)) : use.call.read(subject(use))),
  ],
  [
    /(^|\.)(write_(text|bytes)|writeFile(Sync)?|writeTextFile(Sync)?|createWriteStream|file_put_contents)$|\b(File|IO|Bun)\.write$/,
    write('replace'),
  ],
  [/(^|\.)appendFile(Sync)?$/, write('append')],
  [/\b(os|fs|File)\.truncate(Sync)?$/, write('erase')],
  [/\b(os|shutil|fs|promises|File|FileUtils)\.(rename(Sync)?|replace|move|mv)$/, transfer(true)],
  [/\b(shutil|fs|promises|FileUtils)\.(copy(file|tree|2|File|FileSync)?|cp(Sync|_r)?)$/, transfer(false)],
  [/(^|\.)urlretrieve$/, ({ call, texts: [url = '', file = ''] }) => void call.write(file, call.send(url))],
  [
    /^fetch$|(^|\.)(urlopen|Request)$|\b(requests|httpx|axios|https?|HTTP|got)\.(get|post|put|patch|delete|request|post_form)$/,
    request,
  ],
  [/(^|\.)(execute|executescript|query|exec|\$executeRaw(Unsafe)?)$/, (use) => query(use)],
  [/\.(drop_all|dropDatabase|drop_database|flushall|flushdb|flushAll)$/, (use) => query(use, 'a whole database')],
  [
    /sqlite3\.connect$|Database(Sync)?$/,
    ({ call, texts: [file = ''] }) => {
      if (/^:memory:$|(^|\/)te?mp\/|test/.test(file) || !isKnown(file))
        call.frame.trace.notes.set('scratch database', file);
      call.name(file);
      return undefined;
    },
  ],
  [
    /^(print|puts|p|pp|say|echo|print_r|var_dump|printf)$|pprint$|console\.\w+$|std(out|err)\.write$/,
    (use) => void use.print(everything(use)),
  ],
  [/(^|\.)(home|homedir)$/, home],
  [/(^|\.)(getcwd|cwd|pwd)$/, ({ call }) => call.frame.scope.cwd],
  [
    /(^|\.)(gettempdir|tmpdir|mkdtemp|TemporaryDirectory|mktmpdir)$/,
    ({ call }) => `${call.variable('TMPDIR') ?? '/tmp'}/tmp.XXXXXX`,
  ],
  [
    /(^|\.)(expanduser|expand_path|glob)$/,
    (use) =>
      [use.receiver, use.texts[0]]
        .filter(Boolean)
        .join('/')
        .replace(/^~(?=\/|$)/, () => home(use)),
  ],
  [/(^|\.)rglob$/, (use) => `${use.receiver}/**/${use.texts[0]}`],
  [
    /(^|\.)(Path|joinpath|abspath|realpath|absolute|resolve|str|String|URI|mkdtempSync)$|\b(path|File)\.join$|^join$/,
    joined,
  ],
  [
    /(^|\.)chdir$/,
    ({ call, texts: [path = '.'] }) => {
      call.frame.scope.cwd = call.absolute(path);
      return undefined;
    },
  ],
  [
    /\.(slice|substring|substr)$/,
    ({ call, receiver, texts: [from, to] }) =>
      isGlimpse(Number(from), Number(to)) ? call.unknowns.plain : call.unknowns.derive(receiver),
  ],
  // These tell something about a text without giving it away.
  [
    /(^|\.)(len|bool|keys|exists|existsSync|includes|startswith|startsWith|count|test|hexdigest|digest)$/,
    ({ call }) => call.unknowns.plain,
  ],
];
