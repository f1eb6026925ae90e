import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { setUpUnasked } from '../daemon/set-up.ts';
import { Upkeep } from '../daemon/upkeep.ts';
import { Engine } from '../engine/engine.ts';
import { unchecked } from '../engine/faults.ts';
import { messageOf } from '../event/error.ts';
import { answerHook } from '../hosts/answer.ts';
import { claudeCode as host } from '../hosts/claude-code/host.ts';
import type { HookedEvent } from '../hosts/host.ts';
import { hookSettings } from '../hosts/registry.ts';
import { homeAt } from '../system/home.ts';
import { teamLink } from '../team/device/link.ts';
import type * as Api from './api.d.ts';

/** Long enough for a hold that waits. */
const TIMEOUT_SECONDS = 600;

export const createHooks: typeof Api.createHooks = (options = {}) => {
  const home = homeAt(options.home);
  const engine = new Engine(home, { hookSettings, team: teamLink(home) });
  const upkeep = new Upkeep(engine);
  let ready: Promise<void> | undefined;

  const callback =
    ({ name: eventName, guarded = false }: HookedEvent): Api.HookCallback =>
    async (input, _id, { signal } = {}) => {
      try {
        ready ??= setUpUnasked(home);
        await ready;
        const bytes = Buffer.from(JSON.stringify(input));
        const call = { host, eventName, bytes, deliveryId: randomUUID(), channel: 'library' };
        return JSON.parse((await answerHook(engine, { ...call, isAwaited: () => !signal?.aborted })) || '{}');
      } catch (error) {
        // The SDK would let the call run if its hook threw.
        ready = undefined;
        const decision = unchecked(messageOf(error), { isCall: guarded, open: existsSync(home.failOpen) });
        return { ...host.reply(eventName, decision, {}) };
      } finally {
        upkeep.afterEvent();
      }
    };

  return Object.fromEntries(
    host.events.map((event) => [event.name, [{ hooks: [callback(event)], timeout: TIMEOUT_SECONDS }]]),
  );
};
