import { existsSync } from 'node:fs';
import { type Command, Option } from 'commander';
import { startDaemon, stopDaemon } from '../../daemon/control.ts';
import { runningDaemon } from '../../daemon/lock.ts';
import { sealPolicyChanges } from '../../engine/policy-changes.ts';
import type { Scope } from '../../hosts/host.ts';
import { DEFAULT_HOST, hostNamed } from '../../hosts/registry.ts';
import { applyPlan, foldersHere, planConnection } from '../../install/connect.ts';
import { applyChange } from '../../install/file-change.ts';
import { planPolicy } from '../../install/first-policy.ts';
import { guidanceTasks } from '../../install/guidance.ts';
import { prepareHome } from '../../install/prepare-home.ts';
import { findCarriers } from '../../install/transport.ts';
import { withLedger } from '../../ledger/with-ledger.ts';
import { Policies } from '../../policy/policies.ts';
import { PRESETS, type Preset } from '../../policy/policy.ts';
import { BUILD } from '../../system/build.ts';
import type { Home } from '../../system/home.ts';
import { agrees, choosePassphrase, onTerminal } from '../ask.ts';
import { homeOf, yesOption } from '../options.ts';
import { print, shortPath } from '../output.ts';
import { EXIT } from '../report-error.ts';
import { showChange } from '../show-change.ts';
import { showFindings } from '../show-findings.ts';
import { applyGuidance, showGuidance } from '../show-guidance.ts';

interface InitOptions {
  yes?: boolean;
  print?: boolean;
  host?: string;
  scope?: Scope;
  preset?: Preset;
  guidance?: boolean;
}

/** Installs the runtime, starts the log, and replaces a daemon of another build. */
async function setUpHome(home: Home): Promise<void> {
  const changed = prepareHome(home, findCarriers());
  const inForce = await new Policies(home).inForce();
  await withLedger(home, (ledger) => ledger.db.transact(() => sealPolicyChanges(home, ledger, inForce)));
  const daemon = runningDaemon(home);
  if (daemon && (changed || daemon.build !== BUILD) && (await stopDaemon(home))) await startDaemon(home);
}

export async function init(home: Home, options: InitOptions): Promise<void> {
  const host = options.host ? hostNamed(options.host) : DEFAULT_HOST;
  const plan = await planConnection(home, host, options.scope ?? 'user', findCarriers());
  if (options.print) return void process.stdout.write(plan.change.after ?? '');

  const policy = planPolicy(home, options.preset);
  const changes = [plan.change, policy].filter(({ before, after }) => before !== after);
  for (const change of changes) showChange(change);
  const guidance = await guidanceTasks(home, host, options.scope ?? 'user', options.guidance ?? true);
  const guides = showGuidance(home, guidance);
  if ((changes.length > 0 || guides) && !(await agrees(`Connect ${host.title} with these changes?`, options.yes))) {
    process.exitCode = EXIT.no;
    return print('Nothing was changed.');
  }
  if (onTerminal() && !existsSync(home.passphrase)) await choosePassphrase(home);
  applyChange(home, policy);
  await setUpHome(home);
  const backup = applyPlan(home, plan);
  applyGuidance(home, guidance);

  print(
    `${host.title} is ${changes.includes(plan.change) ? 'now' : 'already'} connected in ${shortPath(plan.change.path)}.`,
  );
  if (backup) print(`The old file is kept as ${shortPath(backup)}.`);
  showFindings((await host.setup()).diagnose(plan.change.path, foldersHere()).filter(({ level }) => level === 'fault'));
  print(`Set your own boundaries in ${shortPath(home.policy)}, and watch with \`gatelog log --follow\`.`);
}

export function define(command: Command): void {
  command
    .description('connect a coding agent, or upgrade and mend the connection')
    .addOption(yesOption())
    .option('--print', 'print the settings as they would be, and change nothing')
    .option('--host <name>', `the agent to connect (default: ${DEFAULT_HOST.name})`)
    .addOption(
      new Option('--scope <scope>', 'all your projects, or this one').choices(['user', 'project']).default('user'),
    )
    .addOption(new Option('--preset <preset>', 'how strict the built-in rules are').choices(PRESETS))
    .option('--no-guidance', 'no MCP server, skill or instructions for the agent; takes out those that are there')
    .action((options: InitOptions) => init(homeOf(command), options));
}
