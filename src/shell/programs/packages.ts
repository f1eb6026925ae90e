import { asObject, asText } from '../../event/json.ts';
import { isUrl } from '../address.ts';
import { dropWhile } from '../args.ts';
import type { Invocation, Program, Programs } from '../invocation.ts';
import { withoutMarks } from '../unknowns.ts';
import { type Client, destroys, publishes, reveals } from './client.ts';
import { goalsOf, runMakefile } from './make.ts';
import { runPackage } from './runners.ts';
import { aimsAtTestData } from './test-data.ts';

const NODE_VALUED = '--prefix -C --dir --cwd --filter -F -w --workspace --registry --loglevel';
const NODE_INSTALLS = /^(i|install|ci|add|update|up|upgrade|create)$/;
/** Verbs that are never the name of a script or of a package's program. */
const NODE_VERBS =
  /^(publish|unpublish|pack|config|init|link|unlink|list|ls|view|info|why|audit|outdated|remove|rm|uninstall|version|cache|store|whoami|token|npm|pm)$/;
const WIPES_DATABASE =
  /^((db|database|prisma|migrate)[:_-](reset|drop|wipe|nuke|fresh)|(reset|drop|wipe|nuke)[:_-]?(db|database))\b/;

/** A task whose text cannot be read is judged by its name. */
function runUnseenTask(call: Invocation, name: string): undefined {
  if (WIPES_DATABASE.test(name) && !aimsAtTestData(call))
    call.destroy('database', `the database (${call.program} ${name})`);
  return undefined;
}

function scriptsIn(call: Invocation, manifest: string): Record<string, unknown> {
  const text = call.written(manifest) ?? call.frame.trace.disk.text(manifest) ?? '';
  try {
    return asObject(asObject(JSON.parse(call.frame.trace.charge(text))).scripts);
  } catch (error) {
    if (error instanceof SyntaxError) return {};
    throw error;
  }
}

/** Follows a script of the nearest package.json, with its `pre` and `post`. Undefined when there is none. */
function runPackageScript(call: Invocation, name: string, args: string[]): string | undefined {
  const { trace, scope, remote, callers } = call.frame;
  const folder = remote ? undefined : trace.disk.holder(scope.cwd, 'package.json');
  const script = `${folder}/package.json`;
  const scripts = folder ? scriptsIn(call, script) : {};
  const caller = `${script} ${name}`;
  if (!asText(scripts[name])) return undefined;
  if (callers.includes(caller)) return '';
  const place = call.with({ cwd: folder, script, callers: [...callers, caller] });
  const passed = args.filter((arg, index) => index > 0 || arg !== '--');
  const printed = [`pre${name}`, name, `post${name}`].map((key) => {
    const text = withoutMarks(asText(scripts[key]) ?? '');
    return text && place.shell(key === name && passed.length ? `${text} "$@"` : text, ['sh', ...passed]);
  });
  return printed.join('');
}

function nodeManager(call: Invocation): string | undefined {
  const valued = call.program === 'pnpm' ? NODE_VALUED.replace(' -w ', ' ') : NODE_VALUED;
  const args = call.parse(valued, { leading: true });
  const inWorkspace = args.operands[0] === 'workspace';
  const [verb = call.program === 'yarn' && !args.options.length ? 'install' : '', ...rest] = args.operands.slice(
    inWorkspace ? 2 : 0,
  );
  if (NODE_INSTALLS.test(verb)) return install(call, rest);
  if (/^(exec|x|dlx)$/.test(verb)) return runPackage(call, rest, `${call.program} ${verb}`, verb === 'dlx');
  const explicit = /^(run|run-script)$/.test(verb);
  if (!verb || NODE_VERBS.test(verb) || (call.program === 'bun' && /^(test|build)$/.test(verb))) return undefined;
  const words = explicit ? dropWhile(rest, (word) => word.startsWith('-')) : [verb, ...rest];
  const [name = '', ...passed] = words;
  // Which package a filter selects is not worked out.
  const elsewhere =
    inWorkspace ||
    call.parse(valued).has('--filter -F --workspace --workspaces -r --recursive') ||
    (call.program === 'npm' && call.args.includes('-w'));
  const place = call.with({ cwd: args.value('--prefix -C --dir --cwd') });
  const printed = elsewhere ? undefined : runPackageScript(place, name, passed);
  if (printed !== undefined) return printed;
  runUnseenTask(call, name);
  // All but npm fall back on a package's program. The statement stays, since the name may be a script after all.
  const mayBeProgram = call.program !== 'npm' && /^[\w-]+$/.test(name) && !/^(test|install|env|set|start)$/.test(name);
  return mayBeProgram && passed.length ? place.run(words) : undefined;
}

function install(call: Invocation, words: string[]): undefined {
  call.send(words.find(isUrl), '', { purpose: 'install' });
  return undefined;
}

function installs(verbs: RegExp): Program {
  return (call) => {
    const args = call.parse();
    const fetches = verbs.test(`${args.operands.slice(0, 2).join(' ')} `) && !args.rehearses('--offline --no-index');
    return fetches ? install(call, call.args) : undefined;
  };
}

/** Package managers and task runners. */
export const PACKAGES: Programs = {
  'npm pnpm yarn bun': nodeManager,
  'pip pipx uv poetry pipenv pdm conda mamba micromamba': installs(
    /^((pip|tool) )?(install|add|sync|download|update|lock|create) /,
  ),
  'cargo gem bundle composer brew apt apt-get dnf yum apk zypper snap port rustup': installs(
    /^(install|add|update|upgrade|require|fetch) /,
  ),
  'go mix dotnet swift': installs(/^(get|install|mod (download|tidy)|deps\.get|restore|add|package resolve) /),
  'make just task mise': (call) => {
    if (call.parse('-C -f').rehearses('-n')) return undefined;
    for (const name of goalsOf(call)) runUnseenTask(call, name);
    if (call.program === 'make') runMakefile(call);
    return undefined;
  },
};

export const REGISTRIES: Client[] = [
  {
    names: 'npm pnpm yarn bun',
    family: 'registry',
    valued: NODE_VALUED,
    offline: true,
    rows: [
      destroys('a published package', /^unpublish /, ['npm unpublish shop@1.0.0 --force'], ['npm run unpublish']),
      publishes('a package', /^(npm )?publish /, ['npm publish', 'yarn npm publish'], ['npm publish --dry-run']),
      reveals(
        'a registry token',
        /^(config )?get \S*(_auth|npmAuth)|^token create /,
        ['yarn config get npmAuthToken'],
        ['npm config get registry'],
      ),
    ],
  },
  {
    names: 'cargo gem twine poetry uv flit hatch pdm mvn mvnw gradle gradlew dotnet mix vsce changeset lerna pod',
    family: 'registry',
    offline: true,
    rows: [
      destroys('a published package', /^(yank|nuget delete) /, ['gem yank shop -v 1.0.0'], ['cargo build']),
      publishes(
        'a package',
        /^(clean )?(publish(?! .*-c)|push|upload|deploy|nuget push|hex\.publish|trunk push) /,
        ['cargo publish', 'twine upload dist/*'],
        ['mvn package', 'dotnet publish -c Release'],
      ),
    ],
  },
];
