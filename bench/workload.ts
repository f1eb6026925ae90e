// Ordinary calls and their results, different each time so that no cache can answer for them.
import { readdirSync, readFileSync } from 'node:fs';
import type { ClaudeSession, Payload } from '../test/support/payloads.ts';

const COMMANDS = [
  (n: number) => `git log --oneline -${n % 40} -- src/module${n}.ts`,
  (n: number) => `grep -rn "handler${n}" src --include='*.ts' | head -20`,
  (n: number) => `cd packages/app${n % 9} && cat src/file${n}.ts`,
  (n: number) => `ls -la src/module${n} 2>/dev/null || echo missing`,
  (n: number) => `sed -n '${n % 90},${(n % 90) + 80}p' docs/page${n}.md`,
  (n: number) => `find . -name '*.${n}.json' -not -path './node_modules/*' | xargs wc -l`,
];

const filesIn = (folder: URL): string[] =>
  readdirSync(folder)
    .filter((name) => /\.(md|ts)$/.test(name))
    .map((name) => readFileSync(new URL(name, folder), 'utf8'));

/** Real code and real prose, in turn. */
const TEXT = [
  ...filesIn(new URL('../src/ledger/', import.meta.url)),
  ...['commander/Readme.md', 'smol-toml/README.md', 'jsonc-parser/README.md', 'diff/README.md'].map((name) =>
    readFileSync(new URL(`../node_modules/${name}`, import.meta.url), 'utf8'),
  ),
].join('\n');

/** One line for each step of `scale`. */
export const sampleCommand = (n: number, scale: number): string =>
  Array.from({ length: scale }, (_, line) => COMMANDS[(n + line) % COMMANDS.length]?.(n + line)).join('\n');

/** 4 KB for each step of `scale`. */
export function sampleText(n: number, scale: number): string {
  const from = (n * 7919) % (TEXT.length - 4096 * scale);
  return TEXT.slice(from, from + 4096 * scale);
}

/** The three events of one call. */
export function callEvents(
  session: ClaudeSession,
  n: number,
  scale = 1,
): [pre: Payload, post: Payload, batch: Payload] {
  const [request, output] = [session.bash(sampleCommand(n, scale)), sampleText(n, scale)];
  return [request, session.result(request, output), session.batch([request], output)];
}
