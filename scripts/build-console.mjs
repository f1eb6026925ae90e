import { resolve } from 'node:path';
import { build } from 'vite';

/** Builds the web app into dist/console, and gives its chunks. */
export async function buildConsole() {
  const { output } = await build({
    root: 'console',
    configFile: false,
    envDir: false,
    logLevel: 'error',
    // A test runner sets NODE_ENV, which would bring React's development build.
    define: { 'process.env.NODE_ENV': '"production"' },
    oxc: { jsx: { runtime: 'automatic', development: false } },
    resolve: { alias: { './primitives.ts': resolve('console/src/proof/noble.ts') } },
    build: {
      outDir: '../dist/console',
      // The content security policy allows no data: address.
      assetsInlineLimit: 0,
      cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
      reportCompressedSize: false,
    },
  });
  return output;
}
