import { type HookReply, readReply } from './installed-hook.ts';
import type { Machine } from './machine.ts';
import type { Payload } from './payloads.ts';

/** Delivers a payload as the plugin's hook does. */
export async function pluginHook(machine: Machine, payload: Payload): Promise<HookReply> {
  const [relay, event] = [machine.path('~/.gatelog/gatelog-relay'), payload.hook_event_name];
  return readReply(await machine.run(relay, ['claude-code+plugin', event], { input: JSON.stringify(payload) }), event);
}
