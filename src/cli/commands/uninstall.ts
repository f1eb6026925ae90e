import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { stopConsole } from '../../api/laptop/control.ts';
import { stopDaemon } from '../../daemon/control.ts';
import { closeUnusedEndpoint } from '../../daemon/set-up.ts';
import type { Host } from '../../hosts/host.ts';
import { HOSTS, hostNamed } from '../../hosts/registry.ts';
import { applyPlan, candidateFiles, foldersHere, type Plan, planDisconnection } from '../../install/connect.ts';
import { removalTasks } from '../../install/guidance.ts';
import type { Home } from '../../system/home.ts';
import { goesAhead } from '../ask.ts';
import { homeOf, yesOption } from '../options.ts';
import { print, shortPath } from '../output.ts';
import { sealAct } from '../sealing.ts';
import { showChange } from '../show-change.ts';
import { applyGuidance, showGuidance } from '../show-guidance.ts';

async function planRemoval(home: Home, hosts: readonly Host[]): Promise<Plan[]> {
  const plans: Plan[] = [];
  for (const host of hosts) {
    for (const file of await candidateFiles(home, host)) plans.push(await planDisconnection(home, host, file));
  }
  return plans;
}

async function uninstall(home: Home, hosts: readonly Host[], yes?: boolean): Promise<void> {
  const plans = await planRemoval(home, hosts);
  const changes = plans.map(({ change }) => change).filter(({ before, after }) => before !== after);
  for (const change of changes) showChange(change);
  const guidance = (await Promise.all(hosts.map((host) => removalTasks(home, host)))).flat();
  const isConnected = showGuidance(home, guidance) || changes.length > 0;
  if (isConnected && !(await goesAhead('Disconnect with these changes?', yes, true))) return;
  // Guidance may lie in the same file as the hooks, so it goes first, and their removal is planned afresh.
  applyGuidance(home, guidance);
  for (const plan of await planRemoval(home, hosts)) applyPlan(home, plan);
  await stopConsole(home);
  // Another host's http hooks could not start the daemon again.
  if (!(await closeUnusedEndpoint(home))) await stopDaemon(home);
  for (const host of hosts) {
    const file = (await host.setup()).pluginEnabledIn?.(foldersHere());
    if (file)
      print(
        `The plugin is still on in ${shortPath(file)}. Remove it with \`${host.profile.program} plugin uninstall gatelog\`.`,
      );
  }
  if (!isConnected) return print('Gatelog is not connected, so nothing was changed.');
  print(`Gatelog is disconnected. The ledger and the policy stay in ${shortPath(home.folder)}.`);
  if (!existsSync(home.ledger)) return;
  // A damaged log is a reason to uninstall, and must not stand in the way.
  await sealAct(home, { type: 'host.disconnected', details: { paths: changes.map(({ path }) => path) } }).catch(() =>
    print('The disconnection could not be sealed in the log.'),
  );
}

export function define(command: Command): void {
  command
    .description("take Gatelog out of the agents' settings, and keep the ledger")
    .addOption(yesOption())
    .option('--host <name>', 'only this agent')
    .action(({ yes, host }: { yes?: boolean; host?: string }) =>
      uninstall(homeOf(command), host ? [hostNamed(host)] : HOSTS, yes),
    );
}
