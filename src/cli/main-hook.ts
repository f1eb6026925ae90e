// A host waits for `hook`, so it has a bundle of its own: one file, without the parser of the command line.
// On its usual path, code avoids `node:fs/promises` and `performance`, each of which takes Node a millisecond to load.
import { hook } from './hook.ts';

void hook(process.argv.slice(3));
