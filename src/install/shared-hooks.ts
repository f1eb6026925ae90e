// Hooks that one file gives to many people: a plugin's, and an administrator's. They set each person's home up themselves.
import type { JsonObject } from '../event/json.ts';
import type { HookedEvent, Host } from '../hosts/host.ts';
import type { Preset } from '../policy/policy.ts';

const HOME = '"$HOME/.gatelog"';
const RELAY = '"$HOME/.gatelog/gatelog-relay"';

export interface Sharing {
  channel: 'plugin' | 'managed';
  /** Ways to start Gatelog in a shell, tried in order. */
  starts: string[];
  preset?: Preset;
}

function commandOf(host: Host, { name }: HookedEvent, { channel, starts, preset }: Sharing): string {
  const flags = `init --home-only --home ${HOME}${preset ? ` --preset ${preset}` : ''}`;
  const setUp = starts.map((start) => `NODE_OPTIONS= ${start} ${flags}`).join(' || ');
  // Each session upgrades and mends the home. Any other event sets it up only if the hooks came in mid-session.
  const first = name === 'SessionStart' ? setUp : `[ -x ${RELAY} ] || ${setUp}`;
  return `${first}; exec ${RELAY} ${host.name}+${channel} ${name}`;
}

export async function sharedHooks(host: Host, sharing: Sharing): Promise<JsonObject> {
  const { hookEntry } = await host.setup();
  const groups = host.events.map((event) => [
    event.name,
    [{ hooks: [hookEntry(event, commandOf(host, event, sharing), 'linux')] }],
  ]);
  return { hooks: Object.fromEntries(groups) };
}
