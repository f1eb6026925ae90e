import { join, resolve } from 'node:path';
import { asObject, asText } from '../../event/json.ts';
import { recognize } from '../../scan/runners/recognize.ts';
import type { CheckKind, Runner } from '../../scan/runners/runner.ts';
import { kindsOfScript } from '../../scan/runners/tools.ts';
import { ifPossible } from '../../system/attempt.ts';
import { upFrom, type World } from './world.ts';

const MAX_DEPTH = 4;
const MAX_COMMANDS = 60;
const IDLE = /^(echo|printf|true|:|exit|sleep|set|cd|cat)$/;

function packageScripts(folder: string, world: World): Record<string, unknown> {
  const file = upFrom(folder)
    .map((each) => join(each, 'package.json'))
    .find(world.exists);
  return asObject(asObject(ifPossible(() => JSON.parse((file && world.read(file)) ?? ''))).scripts);
}

/** A target's recipe, after a call of make for each target that it needs. */
function recipeOf(target: string, folder: string, world: World): string | undefined {
  const lines = world.read(join(folder, 'Makefile'))?.split(/\r?\n/) ?? [];
  const at = lines.findIndex((line) => line.startsWith(`${target}:`) && !line.includes('='));
  if (at < 0) return undefined;
  const [needs = '', inline = ''] = (lines[at] ?? '')
    .slice(target.length + 1)
    .replace(/#.*/, '')
    .split(';');
  const end = lines.findIndex((line, index) => index > at && /^[^\t#]/.test(line));
  const recipe = [inline, ...lines.slice(at + 1, end < 0 ? undefined : end)].map((line) =>
    line.replace(/^\s*[@-]*/, ''),
  );
  return [...(needs.match(/\S+/g) ?? []).map((need) => `make ${need}`), ...recipe].join('\n');
}

function textOf({ script }: Runner, folder: string, world: World): string | undefined {
  if (!script?.file) return undefined;
  if (script.file === 'Makefile') return script.entry && recipeOf(script.entry, folder, world);
  if (script.file === 'package.json') {
    const scripts = packageScripts(folder, world);
    const own = script.entry && asText(scripts[script.entry]);
    return own && `${asText(scripts[`pre${script.entry}`]) ?? ''}\n${own}`;
  }
  const text = /\.(?!(ba)?sh$)\w+$/.test(script.file) ? undefined : world.read(resolve(folder, script.file));
  return text && (script.file.endsWith('sh') || /^#!.*sh\b/.test(text)) ? text : undefined;
}

function commandsIn(text: string): string[][] {
  return text
    .replace(/^\s*#.*|"[^"\n]*"|'[^'\n]*'/gm, '')
    .split(/[\n;&|]+/)
    .map((command) => (command.match(/\S+/g) ?? []).filter((word) => !/^(\w+=|exec$|then$|do$)/.test(word)))
    .flatMap((argv) =>
      /^(run-[sp]|npm-run-all2?)$/.test(argv[0] ?? '') ? argv.slice(1).map((name) => ['npm', 'run', name]) : [argv],
    )
    .filter((argv) => argv.length > 0)
    .slice(0, MAX_COMMANDS);
}

/**
 * The checks behind a package script, make target or shell script, in order.
 * `idle` is a script that only prints, whatever its name; undefined, one that could not be read.
 */
export function checksBehind(runner: Runner, folder: string, world: World): Runner[] | 'idle' | undefined {
  const seen = new Set<string>();
  const follow = (script: Runner, depth: number): Runner[] | 'idle' | undefined => {
    if (depth > MAX_DEPTH || seen.has(script.name) || seen.size > MAX_COMMANDS) return undefined;
    seen.add(script.name);
    const text = textOf(script, folder, world);
    if (!text) return undefined;
    const steps = commandsIn(text).map((argv): Runner[] | 'idle' => {
      if (IDLE.test(argv[0] ?? '')) return 'idle';
      const inner = recognize(argv);
      const behind = inner?.script && follow(inner, depth + 1);
      if (behind === 'idle') return behind;
      return [...(behind ?? []), ...(inner?.kinds.length && !behind?.length ? [inner] : [])];
    });
    return steps.every((step) => step === 'idle') ? 'idle' : steps.flatMap((step) => (step === 'idle' ? [] : step));
  };
  return follow(runner, 0);
}

const USUAL: [manifest: string, commands: Partial<Record<CheckKind, string>>][] = [
  ['Cargo.toml', { tests: 'cargo test', build: 'cargo build', lint: 'cargo clippy', typecheck: 'cargo check' }],
  ['go.mod', { tests: 'go test ./...', build: 'go build ./...', lint: 'go vet ./...', typecheck: 'go build ./...' }],
  ['pyproject.toml', { tests: 'pytest' }],
  ['pytest.ini', { tests: 'pytest' }],
  ['tsconfig.json', { typecheck: 'npx tsc --noEmit' }],
  ['pom.xml', { tests: 'mvn test', build: 'mvn package' }],
  ['gradlew', { tests: './gradlew test', build: './gradlew build' }],
  ['.rspec', { tests: 'bundle exec rspec' }],
  ['.rubocop.yml', { lint: 'bundle exec rubocop' }],
];
const LOCKFILES = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun' };

/** How the project's own files say that a check is run. */
export function usualCommand(kind: CheckKind, folder: string, world: World): string | undefined {
  const has = (name: string): boolean => world.exists(join(folder, name));
  const names = Object.keys(packageScripts(folder, world)).filter((name) => /^[\w:-]{1,40}$/.test(name));
  const script = names.filter((name) => kindsOfScript(name).includes(kind)).sort((a, b) => a.length - b.length)[0];
  const manager = Object.entries(LOCKFILES).find(([file]) => has(file))?.[1] ?? 'npm';
  if (script) return script === 'test' && manager !== 'bun' ? `${manager} test` : `${manager} run ${script}`;
  const target = kind === 'tests' ? 'test' : kind;
  if (recipeOf(target, folder, world)) return `make ${target}`;
  return USUAL.find(([manifest, commands]) => commands[kind] && has(manifest))?.[1][kind];
}
