// Fails when a folder of src/ imports from one above it, or a pure folder reaches for the machine.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';

/** From the top down. A folder may import only from those after it. */
const LAYERS = [
  'cli',
  'library',
  'mcp',
  'api',
  'daemon',
  'team',
  'install',
  'hosts',
  'evidence',
  'engine',
  'outcomes',
  'flow',
  'guard',
  'session',
  'policy',
  'ledger',
  'system',
  'shell',
  'scan',
  'proof',
  'event',
];
const PURE = new Set(['shell', 'scan', 'proof', 'event']);
const MACHINE = /^node:(fs|child_process|net|https?|os|worker_threads)\b/;
const IMPORT = /^(?:import|export)\s[^;'"]*?(?:from\s+)?'([^']+)';|\bimport\('([^']+)'\)/gm;

function faultsOf(file) {
  const layer = file.split(sep)[0];
  if (!LAYERS.includes(layer)) return [`${file}: add its folder to the list of layers`];
  return [...readFileSync(join('src', file), 'utf8').matchAll(IMPORT)].flatMap((match) => {
    const specifier = match[1] ?? match[2];
    if (PURE.has(layer) && MACHINE.test(specifier)) return `${file}: ${layer}/ is pure, but imports ${specifier}`;
    if (!specifier.startsWith('.')) return [];
    const target = relative('.', join(dirname(file), specifier)).split(sep)[0];
    return LAYERS.indexOf(target) < LAYERS.indexOf(layer) ? `${file}: ${layer}/ imports up, from ${target}/` : [];
  });
}

const files = readdirSync('src', { recursive: true }).filter((file) => /(?<!\.test)\.ts$/.test(file));
const faults = files.flatMap(faultsOf);
console.log(faults.length ? faults.join('\n') : `Imports point down in all ${files.length} source files.`);
process.exitCode = faults.length ? 1 : 0;
