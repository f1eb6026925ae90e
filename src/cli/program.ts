import { Command, CommanderError } from 'commander';
import { VERSION } from '../system/build.ts';
import { readerLeft } from './output.ts';
import { EXIT, reportError } from './report-error.ts';

type Loader = () => Promise<{ define(command: Command): void }>;

/** Each file defines one command, and only the one that is called loads. */
const COMMANDS: Record<string, Record<string, Loader>> = {
  'Set up:': {
    init: () => import('./commands/init.ts'),
    uninstall: () => import('./commands/uninstall.ts'),
    status: () => import('./commands/status.ts'),
    doctor: () => import('./commands/doctor.ts'),
    passphrase: () => import('./commands/passphrase.ts'),
    demo: () => import('./commands/demo.ts'),
  },
  'Guard:': {
    check: () => import('./commands/check.ts'),
    policy: () => import('./commands/policy.ts'),
    reviews: () => import('./commands/reviews.ts'),
    scan: () => import('./commands/scan.ts'),
    taint: () => import('./commands/taint.ts'),
    console: () => import('./commands/console.ts'),
    proxy: () => import('./commands/proxy.ts'),
    trust: () => import('./commands/trust.ts'),
  },
  'Record:': {
    log: () => import('./commands/log.ts'),
    sessions: () => import('./commands/sessions.ts'),
    show: () => import('./commands/show.ts'),
    verify: () => import('./commands/verify.ts'),
    checkpoint: () => import('./commands/checkpoint.ts'),
    anchor: () => import('./commands/anchor.ts'),
    export: () => import('./commands/export.ts'),
    import: () => import('./commands/import.ts'),
    usage: () => import('./commands/usage.ts'),
    prune: () => import('./commands/prune.ts'),
    rotate: () => import('./commands/rotate.ts'),
    successor: () => import('./commands/successor.ts'),
  },
  'Verify:': {
    outcome: () => import('./commands/outcome.ts'),
    plan: () => import('./commands/plan.ts'),
    gate: () => import('./commands/gate.ts'),
  },
  'Team:': {
    join: () => import('./commands/join.ts'),
    sync: () => import('./commands/sync.ts'),
    serve: () => import('./commands/serve.ts'),
    team: () => import('./commands/team.ts'),
  },
  'Plumbing:': {
    mcp: () => import('./commands/mcp.ts'),
    hook: () => import('./commands/hook.ts'),
    daemon: () => import('./commands/daemon.ts'),
    stop: () => import('./commands/stop.ts'),
  },
};

async function programFor(called?: string): Promise<Command> {
  const program = new Command('gatelog')
    .description('The guard and flight recorder for coding agents.')
    .version(VERSION)
    .option('--home <folder>', "Gatelog's folder (default: $GATELOG_HOME, else ~/.gatelog)")
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: (text, write) => write(text.replace(/^error:/, 'gatelog:')) })
    .showHelpAfterError('Add --help to see the usage.')
    .exitOverride();
  const all = Object.entries(COMMANDS).flatMap(([group, loaders]) =>
    Object.entries(loaders).map(([name, load]) => ({ group, name, load })),
  );
  const only = all.filter(({ name }) => name === called);
  for (const { group, name, load } of only.length > 0 ? only : all) {
    (await load()).define(program.command(name).helpGroup(group));
  }
  return program.addHelpText('after', '\nNew here? Run `gatelog demo`, then `gatelog init`.');
}

export async function run(args: string[]): Promise<void> {
  // With or without a reader, a command finishes its work and exits with its true status.
  process.stdout.on('error', (error) => readerLeft(error) || reportError(error));
  process.stderr.on('error', () => undefined);
  try {
    await (await programFor(args[0])).parseAsync(args.length > 0 ? args : ['--help'], { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.fine : EXIT.couldNotRun;
    else reportError(error);
  }
}
