import { HOSTS } from '../../hosts/registry.ts';
import { checkHome } from '../../install/check-home.ts';
import { checkHost, checking } from '../../install/check-hosts.ts';
import { foldersHere, hookEntries } from '../../install/connect.ts';
import { findCarriers } from '../../install/transport.ts';
import type { Home } from '../../system/home.ts';
import { checkTeam } from '../../team/device/check-team.ts';
import type { Diagnosis } from '../schemas/connections.ts';

export async function diagnose(home: Home, probing: boolean): Promise<Diagnosis> {
  const hosts: Diagnosis['hosts'] = [];
  for (const host of HOSTS) {
    const setup = await host.setup();
    const entries = Object.entries(hookEntries(home, host, setup, findCarriers()));
    const hooks = entries.map(([event, entry]) => `    "${event}": ${JSON.stringify([{ hooks: [entry] }])}`);
    hosts.push({
      host: host.name,
      title: host.title,
      findings: await checking(() => checkHost(home, host, probing)),
      command: `npx gatelog init --host ${host.name}`,
      settings: {
        file: setup.settingsFile('user', foldersHere()),
        snippet: `{\n  "hooks": {\n${hooks.join(',\n')}\n  }\n}`,
      },
    });
  }
  return { home: [...(await checkHome(home, probing)), ...(probing ? await checkTeam(home) : [])], hosts };
}
