import { join } from 'node:path';
import type { Host } from '../hosts/host.ts';
import type { Preset } from '../policy/policy.ts';
import { packageFolder } from '../system/build.ts';
import { shellQuote } from '../system/programs.ts';
import { editHooks } from './edit-hooks.ts';
import { SettingsDraft } from './settings-draft.ts';
import { sharedHooks } from './shared-hooks.ts';

/** The settings that an administrator ships. They look for Gatelog where it is installed here, then on the PATH. */
export async function managedSettings(host: Host, preset?: Preset): Promise<string> {
  const here = [process.execPath, join(packageFolder(), 'gatelog.cjs')].map(shellQuote).join(' ');
  const draft = new SettingsDraft('', 'the managed settings', false);
  editHooks(draft, { entries: {}, listItems: (await host.setup()).listItems });
  const hooks = await sharedHooks(host, { channel: 'managed', starts: [here, 'gatelog'], preset });
  return `${JSON.stringify({ ...hooks, ...draft.settings }, null, 2)}\n`;
}
