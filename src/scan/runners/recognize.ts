import type { CheckKind, Language, Runner } from './runner.ts';
import { kindsOfScript, TOOLS } from './tools.ts';

const set = (words: string): Set<string> => new Set(words.split(' '));

const PACKAGE_MANAGERS = set('npm pnpm yarn bun');
const TASK_RUNNERS = set(
  'make gmake just task mise rake turbo nx lerna composer deno hatch pdm poe invoke moon rush pants bazelisk buck2 xcodebuild dune rebar3 gleam nimble forge hardhat',
);
const JVM_BUILDERS = set('mvn mvnw gradle gradlew sbt ant lein');
const INTERPRETERS = /^(python[\d.]*|py|node|tsx|ts-node|ruby|php|perl|bash|sh|zsh)$/;
/** Programs that run the checker named further along their arguments. */
const LAUNCHERS = set(
  'npx bunx pnpx uv uvx poetry pipenv pipx conda bundle coverage c8 nyc cross-env dotenv doppler rtk xvfb-run docker docker-compose podman nix nix-shell direnv devbox corepack',
);
const NOT_SCRIPTS = set(
  'install i ci add remove rm uninstall update view info ls list why init link publish pack audit',
);
const LOOKS_ONLY =
  /^(--(help|version|list|list-?[tT]ests|collect-only|co|dry-run|just-print|no-run|init|show-?[cC]onfig|print-config)|-h|-list)$/;
const FILTERS =
  /^(-[ktgpmFw]|-pl|-run|-Dtest|--(grep|filter|tests?|test-?[nN]ame-?[pP]attern|testPathPatterns?|workspace|package|project|example|lib|lf|last-failed|only-failures|changed|onlyChanged))(=|$)/;
const FOLDER_OPTIONS = set('-C --prefix --cwd --dir --directory');
const TAKES_VALUE = set(
  '-D -A -c -o -n -j -f -W -tags -count -timeout --config --reporter --format --tb --cov --timeout --max-warnings --ext --target --features --configuration --outDir --maxWorkers --import --require',
);
const EVERYTHING = /^(run|\.|\.\/|\.\/\.\.\.|(\.\/)?(src|lib|tests?|spec)\/?|discover|\d+)$/;

/** A path into the project, or one from anywhere that has a script's ending. */
const SCRIPT_PATH = /^[^/].*\/[\w.-]+$|^\/.*\.(sh|py|js)$/;
const MAX_ARGUMENTS = 200;

interface Arguments {
  words: string[];
  filters: string[];
  folder?: string;
}

function readArguments(args: string[]): Arguments {
  const read: Arguments = { words: [], filters: [] };
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] ?? '';
    if (FOLDER_OPTIONS.has(arg)) read.folder = args[++at];
    else if (FILTERS.test(arg)) read.filters.push(arg.includes('=') ? arg : `${arg}=${args[++at] ?? ''}`);
    else if (TAKES_VALUE.has(arg)) at++;
    else if (!/^[-+]|^\w+=/.test(arg)) read.words.push(arg);
  }
  return read;
}

const selectionOf = ({ words, filters }: Arguments, from: number): string[] => [
  ...words.slice(from).filter((word) => !EVERYTHING.test(word)),
  ...filters,
];

const bareName = (path: string): string => path.replace(/^.*[\\/]|\.(exe|cmd|bat)$|(?<=.)@[\w.^~-]+$/g, '');

function asTool(program: string, args: string[]): Runner | undefined {
  const read = readArguments(args);
  const subcommand = [read.words[0], ...args.filter((arg) => arg.startsWith('--'))].find((word) =>
    TOOLS.has(`${program} ${word}`),
  );
  const name = subcommand ? `${program} ${subcommand}` : program;
  const tool = TOOLS.get(name);
  if (!tool || (name === 'ruff' && read.words[0] === 'format')) return undefined;
  const selection = selectionOf(readArguments(args.filter((arg) => arg !== subcommand)), 0);
  return { name, ...tool, selection };
}

function asPackageScript(program: string, args: string[], launched: boolean): Runner | undefined {
  const read = readArguments(args);
  const { words, folder } = read;
  if (words[0] === 'workspace') read.filters.push(...words.splice(0, 2));
  const runs = words[0] === 'run' || words[0] === 'run-script';
  const word = words[runs ? 1 : 0];
  if (!word || (!runs && NOT_SCRIPTS.has(word))) return undefined;
  if (/^(exec|dlx|x)$/.test(word) || TOOLS.has(word) || TOOLS.has(`${word} ${words[runs ? 2 : 1]}`)) {
    const tool = launched ? undefined : asLaunched(args);
    if (tool || !runs) return tool;
  }
  const entry = word === 't' ? 'test' : word;
  const name = `${program} ${runs ? 'run ' : ''}${entry}`;
  const elsewhere = args.some((arg) => /^(-r|-F|-w|--(recursive|filter|workspaces?)\b.*|workspaces?)$/.test(arg));
  const script = { file: 'package.json', entry: elsewhere ? undefined : entry };
  const selection = selectionOf(read, runs ? 2 : 1);
  return { name, kinds: kindsOfScript(entry), implies: [], language: 'js', selection, script, folder };
}

function asTask(program: string, args: string[]): Runner | undefined {
  const isMake = program.endsWith('make');
  if (isMake && args.includes('-n')) return undefined;
  const read = readArguments(args.filter((arg) => !/^-[jkt]$/.test(arg)));
  const words = read.words.filter((word) => !/^\d+$/.test(word));
  const lead = /^(run|task|run-many)$/.test(words[0] ?? '') ? words.splice(0, 1) : [];
  const targets = words.filter((word, at) => at === 0 || (/^[\w:-]+$/.test(word) && kindsOfScript(word).length));
  const kinds = [...new Set(targets.flatMap(kindsOfScript))];
  if (isMake && (targets[0] ?? 'all') === 'all') kinds.push('build');
  if (program === 'rake' && !targets.length) kinds.push('tests');
  const script = isMake && targets.length === 1 ? { file: 'Makefile', entry: targets[0] } : { file: '' };
  const selection = [...words.filter((word) => !targets.includes(word)), ...read.filters];
  return { name: [program, ...lead, ...targets].join(' '), kinds, implies: [], selection, script, folder: read.folder };
}

function asJvmBuild(program: string, args: string[]): Runner | undefined {
  const { words, filters } = readArguments(args.filter((_, at) => args[at - 1] !== '-x'));
  const goals = words.map((word) => word.replace(/^:.*:/, ''));
  const isFull = goals.some((goal) => /^(build|check|verify|install|package)$/.test(goal));
  const kinds = new Set<CheckKind>(isFull ? ['build', 'tests'] : []);
  for (const kind of goals.flatMap(kindsOfScript)) kinds.add(kind);
  if (/-DskipTests|-Dmaven\.test\.skip|-x test/.test(args.join(' '))) kinds.delete('tests');
  if (!kinds.size) return undefined;
  const named = goals.filter((goal) => /^(check|verify|install)$/.test(goal) || kindsOfScript(goal).length);
  const name = [program.endsWith('w') ? `./${program}` : program, ...named].join(' ');
  const implies: CheckKind[] = kinds.has('tests') || kinds.has('build') ? ['build', 'typecheck'] : [];
  const selection = [...words.filter((word) => word.startsWith(':')), ...filters];
  return { name, kinds: [...kinds], implies, language: 'jvm', selection };
}

function asScriptFile(file: string, args: string[], language?: Language): Runner {
  const name = bareName(file);
  const isOneFile = /^test_|[._](test|spec)\./.test(name);
  const selection = [...(isOneFile ? [file] : []), ...selectionOf(readArguments(args), 0)];
  const kinds = kindsOfScript(/(^|\/)(tests?|spec)\//.test(file) && !/^(\/|\.\.)/.test(file) ? `${name} test` : name);
  return { name, kinds, implies: [], language, selection, script: { file } };
}

function asInterpreted(program: string, args: string[], launched: boolean): Runner | undefined {
  const module = args.indexOf('-m');
  if (program.startsWith('py') && module >= 0 && module < 3) {
    if (args[module + 1] !== 'build') return recognize(args.slice(module + 1), launched);
    return { name: 'python -m build', kinds: ['build'], implies: [], language: 'python', selection: [] };
  }
  const at = args.findIndex((arg) => !arg.startsWith('-') && /\.\w+$|\/|^artisan$/.test(arg));
  const file = args[at];
  if (!file || args.slice(0, at).some((arg) => /^(-[cepn]|--(eval|print|check))$/.test(arg))) return undefined;
  const rest = args.slice(at + 1);
  return asTool(bareName(file).replace(/\.[cm]?js$/, ''), rest) ?? asScriptFile(file, rest);
}

function asLaunched(args: string[]): Runner | undefined {
  if (args.some((arg) => /^(add|install|remove|show|pip|logs|echo|which|pull)$/.test(arg))) return undefined;
  for (let at = 0; at < Math.min(args.length, 16); at++) {
    const runner = LAUNCHERS.has(args[at] ?? '') ? undefined : recognize(args.slice(at), true);
    if (runner?.kinds.length || runner?.implies.length || runner?.script?.entry) return runner;
  }
  return undefined;
}

/**
 * The check that a simple command runs, seen through launchers such as `npx`, `uv run` and `bundle exec`.
 * What is `launched` launches nothing more, which bounds the search.
 */
export function recognize(argv: string[], launched = false): Runner | undefined {
  const [path = '', ...args] = argv.slice(0, MAX_ARGUMENTS);
  const program = bareName(path);
  if (args.some((arg) => LOOKS_ONLY.test(arg))) return undefined;
  const tool = asTool(program, args);
  if (tool) return tool;
  if (PACKAGE_MANAGERS.has(program)) return asPackageScript(program, args, launched);
  if (JVM_BUILDERS.has(program)) return asJvmBuild(program, args);
  if (LAUNCHERS.has(program)) return launched ? undefined : asLaunched(args);
  if (TASK_RUNNERS.has(program))
    return (!launched && /^(exec|x)$/.test(args[0] ?? '') && asLaunched(args)) || asTask(program, args);
  if (INTERPRETERS.test(program)) return asInterpreted(program, args, launched);
  return SCRIPT_PATH.test(path) && !launched ? asScriptFile(path, args) : undefined;
}
