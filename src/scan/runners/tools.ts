import type { CheckKind, Language } from './runner.ts';

export interface Tool {
  kinds: CheckKind[];
  implies: CheckKind[];
  language?: Language;
}

type Row = [language: Language | undefined, kinds: CheckKind[], implies: CheckKind[], commands: string];

const COMPILED: CheckKind[] = ['build', 'typecheck'];

const ROWS: Row[] = [
  ['js', ['tests'], [], 'jest,vitest,mocha,ava,tap,tape,uvu,jasmine,karma,playwright test,cypress run,bun test'],
  ['js', ['tests'], [], 'deno test,node --test,tsx --test,ng test,react-scripts test,wdio'],
  ['js', ['lint'], [], 'eslint,oxlint,xo,standard,biome check,biome lint,biome ci,deno lint,next lint,ng lint'],
  ['js', ['typecheck'], ['build'], 'tsc,tsgo,vue-tsc,svelte-check,deno check,astro check,flow check,nuxi typecheck'],
  ['js', ['build'], ['typecheck'], 'next build,ng build,nest build,react-scripts build'],
  ['js', ['build'], [], 'vite build,astro build,nuxt build,nuxi build,bun build,parcel build,docusaurus build'],
  ['js', ['build'], [], 'webpack,rollup,rolldown,esbuild,tsup,tsdown'],
  ['python', ['tests'], [], 'pytest,py.test,unittest,nose2,tox,nox,behave,manage.py test,django-admin test'],
  ['python', ['lint'], [], 'ruff,ruff check,flake8,pylint,pyflakes,pycodestyle'],
  ['python', ['typecheck'], [], 'mypy,pyright,basedpyright,pytype,pyre check,ty check,pyrefly check'],
  ['python', ['build'], [], 'py_compile,compileall,poetry build,uv build,hatch build,pdm build'],
  ['go', ['tests'], COMPILED, 'go test,gotestsum,ginkgo'],
  ['go', ['build'], ['typecheck'], 'go build,go install'],
  ['go', ['lint'], COMPILED, 'go vet,golangci-lint run,staticcheck'],
  ['rust', ['tests'], COMPILED, 'cargo test,cargo t,cargo nextest'],
  ['rust', ['build'], ['typecheck'], 'cargo build,cargo b,rustc'],
  ['rust', ['typecheck'], ['build'], 'cargo check,cargo c'],
  ['rust', ['lint'], COMPILED, 'cargo clippy'],
  ['jvm', ['build'], ['typecheck'], 'javac,kotlinc,scalac'],
  ['jvm', ['lint'], [], 'ktlint,detekt,checkstyle'],
  ['ruby', ['tests'], [], 'rspec,rails test,cucumber'],
  ['ruby', ['lint'], [], 'rubocop,standardrb'],
  ['ruby', ['typecheck'], [], 'srb tc,steep check'],
  ['dotnet', ['tests'], COMPILED, 'dotnet test'],
  ['dotnet', ['build'], ['typecheck'], 'dotnet build,dotnet publish,msbuild'],
  [undefined, ['tests'], COMPILED, 'ctest,swift test,bazel test,flutter test,dart test,mix test,meson test'],
  [undefined, ['tests'], COMPILED, 'stack test,cabal test,zig test'],
  [undefined, ['tests'], [], 'phpunit,pest,artisan test,bats,prove,busted'],
  [undefined, ['build'], ['typecheck'], 'swift build,bazel build,flutter build,mix compile,cmake --build,ninja'],
  [undefined, ['build'], ['typecheck'], 'gcc,g++,cc,clang,clang++,zig build,stack build,cabal build,meson compile'],
  [undefined, ['build'], [], 'docker build,podman build,mkdocs build,sphinx-build,hugo,jekyll build,mdbook build'],
  [undefined, ['lint'], [], 'shellcheck,hadolint,yamllint,markdownlint,markdownlint-cli2,stylelint,actionlint'],
  [undefined, ['lint'], [], 'swiftlint,phpcs,tflint,clang-tidy,mix credo,pre-commit run'],
  [undefined, ['lint', 'typecheck'], [], 'phpstan,psalm,dart analyze,flutter analyze'],
  [undefined, [], ['lint'], 'prettier --check,black --check,dotnet format'],
];

/** Programs that check code themselves, by name or by name and subcommand. */
export const TOOLS = new Map<string, Tool>(
  ROWS.flatMap(([language, kinds, implies, commands]) =>
    commands.split(',').map((command): [string, Tool] => [command, { kinds, implies, language }]),
  ),
);

const SCRIPT_NAMES: [CheckKind, RegExp][] = [
  ['typecheck', /type-?check|\bcheck\W?types?\b|\b(types|tsc|mypy|pyright)\b/],
  ['lint', /lint|\b(clippy|vet|ruff|flake8|rubocop|checkstyle|detekt|spotless|biome)\b/],
  ['tests', /\b(t|(run|unit)?tests?|specs?|e2e|unit|integration|jest|vitest|pytest|rspec|cov|coverage)\b/],
  ['build', /\b(build|compile|assemble|bundle|package)\b/],
];

/** What the name of a script, task or target says that it checks. */
export function kindsOfScript(name: string): CheckKind[] {
  const words = name.replace(/(?<=[a-z])(?=[A-Z])|_/g, '-').toLowerCase();
  if (/\b(watch|dev|serve|clean|setup|seed|gen|generate)\b/.test(words)) return [];
  if (/^(build|compile)\b/.test(words)) return ['build'];
  return SCRIPT_NAMES.filter(([, pattern]) => pattern.test(words))
    .slice(0, 1)
    .map(([kind]) => kind);
}

/** Whether the name is one that projects give to all their checks together. */
export const isUmbrella = (name: string): boolean =>
  /\b(checks?|verify|validate|ci|qa|pre-?(commit|push))\b/.test(name);
