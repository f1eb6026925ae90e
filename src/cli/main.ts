// A host waits for `hook`, so it skips the parser of the command line and all that comes with it.
const args = process.argv.slice(2);
const isHook = args[0] === 'hook' && args.length > 1 && !args.some((arg) => arg === '-h' || arg === '--help');
void (isHook
  ? import('./hook.ts').then(({ hook }) => hook(args.slice(1)))
  : import('./program.ts').then(({ run }) => run(args)));

export {};
