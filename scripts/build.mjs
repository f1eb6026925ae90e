// Builds dist/, which needs no node_modules: `init` copies it into the home, where no cache or checkout can take it.
// CommonJS chunks load on demand, so a hook parses only the code that it runs.
import { createHash } from 'node:crypto';
import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'rolldown';
import { tsImport } from 'tsx/esm/api';
import { buildConsole } from './build-console.mjs';
import { noticesFor } from './notices.mjs';

const { version } = JSON.parse(readFileSync('package.json', 'utf8'));

/** JSON that is all ASCII parses faster. */
const asciiJson = (value) =>
  JSON.stringify(value).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Names the build by its sources, so that any change counts as an upgrade. */
function buildId() {
  const hash = createHash('sha256').update(readFileSync('package.json'));
  for (const folder of ['src', 'console']) {
    for (const entry of readdirSync(folder, { recursive: true }).sort()) {
      if (/(?<!\.test)\.\w+$/.test(entry)) hash.update(readFileSync(join(folder, entry)));
    }
  }
  return `${version}+${hash.digest('hex').slice(0, 12)}`;
}

const { compileGrammar } = await tsImport('../src/scan/injection/compile.ts', import.meta.url);
const define = {
  GATELOG_BUILD: JSON.stringify(buildId()),
  GATELOG_GRAMMAR: JSON.stringify(asciiJson(compileGrammar())),
};

const forNode = {
  platform: 'node',
  resolve: { mainFields: ['module', 'main'] },
  transform: { target: 'node20.19', define },
  moduleTypes: { '.sh': 'text', '.pl': 'text' },
  output: {
    dir: 'dist',
    format: 'cjs',
    entryFileNames: '[name].cjs',
    chunkFileNames: 'lib/[name]-[hash].cjs',
    dynamicImportInCjs: false,
    comments: false,
    minify: true,
    // A source that is all ASCII loads faster.
    charset: 'ascii',
  },
};

rmSync('dist', { recursive: true, force: true });
const consoleBuilt = buildConsole();
const { output } = await build({
  ...forNode,
  input: {
    'lib/main': 'src/cli/main.ts',
    'lib/library': 'src/library/index.ts',
    'lib/sqlite-query': 'src/outcomes/readers/sqlite-query.ts',
    'lib/console-worker': 'src/api/laptop/worker.ts',
  },
});
// Each by itself, so that it is one file and shares no chunk.
await build({ ...forNode, input: { gatelog: 'src/cli/start.ts' } });
await build({ ...forNode, input: { 'lib/main-hook': 'src/cli/main-hook.ts' } });
chmodSync('dist/gatelog.cjs', 0o755);
cpSync('src/library/api.d.ts', 'dist/lib/library.d.cts');
// The SQLite driver looks for its prebuilt addon one folder above the chunk that holds it.
cpSync('node_modules/@photostructure/sqlite/prebuilds', 'dist/prebuilds', { recursive: true });
writeFileSync(
  'dist/NOTICES.txt',
  noticesFor([...output, ...(await consoleBuilt)].flatMap((chunk) => chunk.moduleIds ?? [])),
);
