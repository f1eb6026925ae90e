import { dirname, extname, relative, sep } from 'node:path';
import type { CheckKind, Language } from '../../scan/runners/runner.ts';
import { type Scene, upFrom } from './world.ts';

/** What is remembered of a file of code in place of its path. */
export type CodeFile = {
  /** Keyed hashes of the folders that hold it. */
  folders: string[];
  language?: Language;
  test: boolean;
};

/** What a run checks: the package that it ran in, by its keyed hash, and its runner's language. */
export type Reach = { kind: CheckKind; scope: string; language?: Language };

const EXTENSIONS: Record<Language, string> = {
  js: 'js jsx mjs cjs ts tsx mts cts vue svelte astro',
  python: 'py pyi pyx',
  go: 'go',
  rust: 'rs',
  jvm: 'java kt kts scala groovy gradle clj',
  ruby: 'rb rake erb',
  dotnet: 'cs fs vb csproj fsproj razor',
};
const LANGUAGES = new Map(
  Object.entries(EXTENSIONS).flatMap(([language, list]) =>
    list.split(' ').map((each) => [`.${each}`, language as Language]),
  ),
);

const OTHER_SOURCE =
  /\.(c|h|cc|cpp|hpp|m|swift|php|exs?|erl|hs|lua|dart|zig|sh|sql|proto|css|scss)$|(^|\/)(package\.json|Makefile|\w+\.toml|go\.mod)$/;
const PROSE =
  /\.(mdx?|markdown|rst|adoc|org|pdf|png|jpe?g|gif|webp|ico)$|(?<!requirements[\w-]{0,20}|constraints|CMakeLists)\.txt$|(^|\/)(README|LICEN[CS]E|NOTICE|AUTHORS|CHANGELOG|CHANGES|COPYING|CODEOWNERS)$/i;
const FIXTURE = /(^|\/)(fixtures?|testdata|__snapshots__)\//;
/** What tools write, and what configures the tools around the code rather than the code. */
const NOT_CODE =
  /(^|\/)(node_modules|__pycache__|\.\w+_cache|\.venv|\.git|\.github|\.claude|\.codex|\.gemini|\.gatelog|\.vscode|\.idea|\.changeset)(\/|$)|\.(log|pyc|tsbuildinfo|bak|orig|tmp|example)$|(^|\/)\.(gitignore|gitattributes|editorconfig|coverage|DS_Store)$/;
const THROWAWAY =
  /(^|\/)(dist|build|out|target|coverage|htmlcov|tmp|temp|scratch)\/|(^|\/)[._]?(tmp|temp|scratch|debug|repro)[^/]*$/;
const TEST =
  /(^|\/)(tests?|specs?|__tests__)\/|[._-](test|spec)\.\w+$|(^|\/)test_\w+\.py$|(^|\/)test\.\w+$|Tests?\.(java|kt|cs)$/;

const MANIFESTS =
  'package.json pyproject.toml setup.py go.mod Cargo.toml pom.xml build.gradle build.gradle.kts Gemfile'.split(' ');

export const isInside = (path: string, folder: string): boolean => path === folder || path.startsWith(folder + sep);

/**
 * Undefined for a file that no check covers, such as prose. `deliberate` is a file that git tracks or an edit tool
 * wrote; any other may be a command's by-product, and counts only if it is plainly source code.
 */
export function codeFile(path: string, deliberate: boolean, { place, digest }: Scene): CodeFile | undefined {
  const top = place.project.filter((folder) => isInside(path, folder)).sort((a, b) => b.length - a.length)[0];
  const name = (top ? relative(top, path) : path).replaceAll(sep, '/');
  const language = LANGUAGES.get(extname(name));
  if (NOT_CODE.test(name) || (PROSE.test(name) && !FIXTURE.test(name))) return undefined;
  if (!deliberate && (!(language || OTHER_SOURCE.test(name)) || (top && THROWAWAY.test(name)))) return undefined;
  const folders = upFrom(dirname(path)).filter((folder) => !top || isInside(folder, top));
  return { folders: folders.slice(-12).map((folder) => digest(folder)), language, test: TEST.test(name) };
}

export function covers({ kind, scope, language }: Reach, file: CodeFile): boolean {
  if (kind === 'build' && file.test) return false;
  return file.folders.includes(scope) && (!language || !file.language || language === file.language);
}

/** The package that a command in this folder checks: the nearest folder with a manifest, else the whole tree. */
export function packageOf(folder: string, { world, place }: Scene): string {
  const top = world.rootOf(folder) ?? (isInside(folder, place.root) ? place.root : folder);
  const isPackage = (each: string): boolean => MANIFESTS.some((name) => world.exists(`${each}${sep}${name}`));
  return upFrom(folder).find((each) => each === top || isPackage(each)) ?? top;
}
