import { delimiter, sep } from 'node:path';
import { type Command, Option } from 'commander';
import { setUpUnasked } from '../../daemon/set-up.ts';
import { GatelogError } from '../../event/error.ts';
import type { Host } from '../../hosts/host.ts';
import { DEFAULT_HOST, HOSTS, hostNamed } from '../../hosts/registry.ts';
import { foldersHere } from '../../install/connect.ts';
import { findHosts } from '../../install/find-hosts.ts';
import { managedSettings } from '../../install/managed.ts';
import { findProgram, lastingPath } from '../../install/transport.ts';
import { PRESETS, type Preset } from '../../policy/policy.ts';
import type { Home } from '../../system/home.ts';
import { onTerminal } from '../ask.ts';
import { type ConnectOptions, connectHost } from '../connect-host.ts';
import { homeOf, yesOption } from '../options.ts';
import { print, shortPath } from '../output.ts';
import { EXIT } from '../report-error.ts';

type InitOptions = ConnectOptions & { host?: string; homeOnly?: boolean };

/** This runs inside a hook, and the PATH gets pinned, so no folder of the repository may stay on it. */
function setUpFromHook(home: Home, preset?: Preset): Promise<void> {
  const { root, userHome } = foldersHere();
  const isProject = (folder: string): boolean => !userHome.startsWith(root) && (folder + sep).startsWith(root + sep);
  const kept = lastingPath().filter((folder) => !isProject(folder));
  process.env.PATH = kept.join(delimiter);
  return setUpUnasked(home, preset);
}

async function printManaged(host: Host, options: InitOptions): Promise<void> {
  if (options.transport === 'http') {
    const problem = 'Managed settings cannot use http, since each person needs a port and a token of their own.';
    throw new GatelogError('bad-input', problem, 'Leave --transport out.');
  }
  if (!options.print) {
    const file = (await host.setup()).settingsFile('managed', foldersHere());
    throw new GatelogError(
      'bad-input',
      'Gatelog never writes managed settings.',
      `Add --print, and ship that as ${file}.`,
    );
  }
  process.stdout.write(await managedSettings(host, options.preset));
}

export async function init(home: Home, options: InitOptions): Promise<void> {
  if (options.homeOnly) return setUpFromHook(home, options.preset);
  const named = options.host ? hostNamed(options.host) : DEFAULT_HOST;
  if (options.scope === 'managed') return printManaged(named, options);

  const found = options.host || options.yes || options.print || !onTerminal() ? [] : await findHosts();
  let connected = false;
  for (const host of found.length > 0 ? found : [named]) if (await connectHost(home, host, options)) connected = true;
  if (!connected) {
    process.exitCode = EXIT.no;
    print('Nothing was changed.');
  } else if (!options.print) {
    print(`Set your own boundaries in ${shortPath(home.policy)}, and watch with \`gatelog log --follow\`.`);
    if (process.platform !== 'win32' && !findProgram('gatelog'))
      print(`\`gatelog\` is not on your PATH. Run it as \`${shortPath(home.launcher)}\`.`);
  }
}

export function define(command: Command): void {
  const names = HOSTS.map(({ name }) => name).join(', ');
  command
    .description('connect a coding agent, or upgrade and mend the connection')
    .addOption(yesOption())
    .option('--print', 'print the settings as they would be, and change nothing')
    .option('--host <name>', `${names} (default: on a terminal each that is found, else ${DEFAULT_HOST.name})`)
    .addOption(
      new Option('--scope <scope>', "all your projects, this one, or an administrator's machines")
        .choices(['user', 'project', 'managed'])
        .default('user'),
    )
    .addOption(new Option('--preset <preset>', 'how strict the built-in rules are').choices(PRESETS))
    .addOption(
      new Option('--transport <transport>', 'http is quicker, and for single-user machines').choices(['relay', 'http']),
    )
    .option('--guidance', 'bring the guidance back after --no-guidance')
    .option('--no-guidance', 'no MCP server, skill or instructions for the agent; takes out those that are there')
    .addOption(new Option('--home-only', 'set the home up for a plugin or managed hooks').hideHelp())
    .action((options: InitOptions) => init(homeOf(command), options));
}
