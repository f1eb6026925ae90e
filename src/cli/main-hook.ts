// A host waits for `hook`, so it has a bundle of its own: one file, without the parser of the command line.
import { hook } from './hook.ts';

void hook(process.argv.slice(3));
