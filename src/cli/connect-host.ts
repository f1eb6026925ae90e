import { existsSync } from 'node:fs';
import { runningDaemon } from '../daemon/lock.ts';
import { closeUnusedEndpoint, openEndpoint, setUpHome } from '../daemon/set-up.ts';
import { plain } from '../event/words.ts';
import type { Transport } from '../hosts/connections.ts';
import type { Host, Scope } from '../hosts/host.ts';
import { chooseTransport } from '../install/choose-transport.ts';
import { applyPlan, foldersHere, planConnection } from '../install/connect.ts';
import { applyChange } from '../install/file-change.ts';
import { planPolicy } from '../install/first-policy.ts';
import { guidanceTasks, rememberChoice } from '../install/guidance.ts';
import { findCarriers } from '../install/transport.ts';
import { forgetTwins } from '../ledger/twins.ts';
import { withLedger } from '../ledger/with-ledger.ts';
import type { Preset } from '../policy/policy.ts';
import type { Home } from '../system/home.ts';
import { agrees, choosePassphrase, onTerminal } from './ask.ts';
import { print, printAside, shortPath } from './output.ts';
import { showChange } from './show-change.ts';
import { showFindings } from './show-findings.ts';
import { applyGuidance, showGuidance } from './show-guidance.ts';

export interface ConnectOptions {
  yes?: boolean;
  print?: boolean;
  scope?: Scope;
  preset?: Preset;
  transport?: Transport;
  guidance?: boolean;
}

/** Shows the changes, asks, and makes them. False if the person says no. */
export async function connectHost(home: Home, host: Host, options: ConnectOptions): Promise<boolean> {
  const { scope = 'user', transport } = options;
  const { endpoint, declined } = await chooseTransport(home, { host, scope, transport }, runningDaemon(home)?.port);
  const plan = await planConnection(home, host, scope, { ...findCarriers(), endpoint });
  const notice = declined && plain(`Gatelog declines http and uses the relay, because ${declined}.`);
  if (options.print) {
    if (notice) printAside(notice);
    process.stdout.write(plan.change.after ?? '');
    return true;
  }

  const policy = planPolicy(home, options.preset);
  const changes = [plan.change, policy].filter(({ before, after }) => before !== after);
  for (const change of changes) showChange(change);
  const guidance = await guidanceTasks(home, host, scope, options.guidance);
  const guides = showGuidance(home, guidance);
  if (notice) print(notice);
  if ((changes.length > 0 || guides) && !(await agrees(`Connect ${host.title} with these changes?`, options.yes)))
    return false;
  if (onTerminal() && !existsSync(home.passphrase)) await choosePassphrase(home);
  applyChange(home, policy);
  await setUpHome(home);
  if (endpoint) await openEndpoint(home, endpoint);
  const backup = applyPlan(home, plan);
  if (changes.includes(plan.change)) await withLedger(home, ({ db }) => forgetTwins(db));
  applyGuidance(home, guidance);
  if (options.guidance !== undefined) rememberChoice(home, guidance);
  await closeUnusedEndpoint(home);

  const { path } = plan.change;
  print(`${host.title} is ${changes.includes(plan.change) ? 'now' : 'already'} connected in ${shortPath(path)}.`);
  if (endpoint)
    print('Its hooks use http, which is for single-user machines. The file holds a token, so keep it private.');
  if (backup) print(`The old file is kept as ${shortPath(backup)}.`);
  showFindings((await host.setup()).diagnose(path, foldersHere()).filter(({ level }) => level === 'fault'));
  return true;
}
