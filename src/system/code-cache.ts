// Node 20 has no compile cache of its own, and a later Node's leaves out the functions that compile as they run.
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { ifPossible } from './attempt.ts';

/** V8's code, by chunk. */
type Cache = Map<string, Buffer>;

/** The file is one line of JSON with each chunk's name and length, and then their code. */
function readCache(file: string): Cache {
  const bytes = readFileSync(file);
  let end = bytes.indexOf('\n') + 1;
  const lengths: [chunk: string, length: number][] = JSON.parse(bytes.toString('utf8', 0, end));
  const cache: Cache = new Map();
  for (const [chunk, length] of lengths) {
    cache.set(chunk, bytes.subarray(end, end + length));
    end += length;
  }
  return end === bytes.length ? cache : new Map();
}

function writeCache(file: string, cache: Cache): void {
  const index = Buffer.from(`${JSON.stringify([...cache].map(([chunk, code]) => [chunk, code.length]))}\n`);
  const temporary = `${file}.${process.pid}.tmp`;
  try {
    writeFileSync(temporary, Buffer.concat([index, ...cache.values()]), { mode: 0o600, flush: true });
    renameSync(temporary, file);
  } finally {
    rmSync(temporary, { force: true });
  }
}

/** Runs a chunk of the bundle. With a cache file in a folder that exists, compiled code is kept there for the next run. */
export function loadWithCodeCache(entry: string, cacheFile?: string): void {
  if (!cacheFile || !existsSync(dirname(cacheFile))) return void require(entry);
  const cache: Cache = ifPossible(() => readCache(cacheFile)) ?? new Map();
  const scripts = new Map<string, Script>();
  const modules = new Map<string, { exports: unknown }>();
  let stale = false;

  function load(filename: string): unknown {
    const loaded = modules.get(filename);
    if (loaded) return loaded.exports;
    const module = { exports: {} };
    modules.set(filename, module);
    const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(filename, 'utf8')}\n})`;
    const script = new Script(source, { filename, cachedData: cache.get(basename(filename)) });
    scripts.set(basename(filename), script);
    stale ||= script.cachedDataRejected !== false;
    const folder = dirname(filename);
    const requireFrom = (id: string): unknown => (id.startsWith('.') ? load(join(folder, id)) : require(id));
    script.runInThisContext()(module.exports, requireFrom, module, filename, folder);
    return module.exports;
  }

  process.on('exit', () => {
    if (!stale) return;
    for (const [chunk, script] of scripts) cache.set(chunk, script.createCachedData());
    ifPossible(() => writeCache(cacheFile, cache));
  });
  load(entry);
}
