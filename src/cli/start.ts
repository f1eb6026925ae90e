#!/usr/bin/env node
// The package's entry, bundled by itself. Compiling is most of a short run, so `hook` and `status` keep V8's code.
import { join } from 'node:path';
import { BUILD } from '../system/build.ts';
import { loadWithCodeCache } from '../system/code-cache.ts';
import { homeAt } from '../system/home.ts';

const [command, ...args] = process.argv.slice(2);
const option = (name: string): string | undefined => (args.includes(name) ? args[args.indexOf(name) + 1] : undefined);

function cacheFile(): string | undefined {
  if (command !== 'hook' && command !== 'status') return undefined;
  // The cache is code, so a hook never lets its environment say where that lies.
  const home = homeAt(option('--home') || (command === 'status' && process.env.GATELOG_HOME) || undefined);
  const use = `${command}-${option('--event') ?? ''}-${process.version}-${process.arch}`.replace(/[^\w.-]/g, '');
  return join(home.runtime, BUILD, `${use}.cache`);
}

const isHook = command === 'hook' && args.length > 0 && !args.some((arg) => arg === '-h' || arg === '--help');
loadWithCodeCache(join(__dirname, 'lib', isHook ? 'main-hook.cjs' : 'main.cjs'), cacheFile());
