import type { Engine } from '../engine/engine.ts';
import { joined } from '../engine/rule.ts';
import { GatelogError, messageOf } from '../event/error.ts';
import type { Event } from '../event/event.ts';
import { asText, type JsonObject } from '../event/json.ts';
import { plain } from '../event/words.ts';
import { deliveryOf } from '../ledger/deliveries.ts';
import type { Host } from './host.ts';
import { readPayload, salvage, UnreadablePayload } from './payload.ts';

export interface HookCall {
  host: Host;
  /** The event that the hook was installed for, which still tells when the payload cannot. */
  eventName?: string;
  deliveryId?: string;
  /** Which of several installed hooks this is, such as the plugin's. */
  channel?: string;
  bytes: Uint8Array;
  /** Throws on bytes that are not a JSON object, which are otherwise sealed as a gap. */
  onlyJson?: boolean;
  /** Asked as a session or a turn starts: why the http hooks that follow will not arrive. */
  httpTrouble?: (event: Event) => Promise<string | undefined>;
  /** Whether the host still waits for the reply. Only a caller that can itself wait for minutes gives it. */
  isAwaited?: () => boolean;
}

/** With no name at all, it is taken for a call: the one kind of event that must not pass unchecked. */
function nameOf({ host, eventName }: HookCall, payload: JsonObject): string {
  return asText(payload.hook_event_name) ?? eventName ?? host.events.find(({ guarded }) => guarded)?.name ?? '';
}

async function eventOf(call: HookCall, engine: Engine): Promise<{ event: Event; payload: JsonObject }> {
  const { host, bytes } = call;
  let payload: JsonObject | undefined;
  try {
    payload = readPayload(bytes);
    return { payload, event: await host.parse(nameOf(call, payload), payload, engine.home) };
  } catch (error) {
    if (call.onlyJson && error instanceof UnreadablePayload && !payload && /^(empty|malformed)$/.test(error.cause))
      throw error;
    const known = payload ?? salvage(bytes);
    const salvaged = { ...known, hook_event_name: call.eventName ?? known.hook_event_name };
    const guarded = host.events.some((each) => each.guarded && each.name === nameOf(call, salvaged));
    const cause = error instanceof UnreadablePayload ? error.cause : 'check-failed';
    const event: Event = { ...host.origin(salvaged), type: 'gap', cause, problem: messageOf(error), guarded };
    return { payload: salvaged, event };
  }
}

/** Gives what the person is told. */
async function sealTrouble(engine: Engine, event: Event, problem: string): Promise<string> {
  await engine.handle({ ...event, type: 'gap', cause: 'http-unreachable', problem, guarded: false });
  return plain(
    `Gatelog's http hooks cannot reach it: ${problem}. Calls are refused or go unchecked until you run \`gatelog init\`.`,
  );
}

/** Runs once the reply has gone. A failure to send is remembered, and `gatelog doctor` tells of it. */
async function anchorSession({ home }: Engine, { cwd }: Event): Promise<void> {
  const { anchorInBackground } = await import('../evidence/anchors/at-session-end.ts');
  await anchorInBackground(home, cwd).catch(() => undefined);
}

/** The bytes that a host sent in, the text that it gets back. Empty when there is nothing to say. */
export async function answerHook(engine: Engine, call: HookCall): Promise<string> {
  const { event, payload } = await eventOf(call, engine);
  const delivery = call.deliveryId ? deliveryOf(call.deliveryId, call.bytes, call.channel) : undefined;
  let decision = await engine.handle(event, delivery);
  if (decision.wait) {
    if (!call.isAwaited)
      throw new GatelogError('unavailable', 'This call waits for a person.', 'Deliver it in-process.');
    decision = await (await import('../engine/await-answer.ts')).awaitAnswer(engine, event, decision, call.isAwaited);
  }
  if (event.type === 'session.started' || event.type === 'prompt.submitted') {
    const problem = await call.httpTrouble?.(event);
    if (problem)
      decision = { ...decision, toPerson: joined([decision.toPerson, await sealTrouble(engine, event, problem)]) };
  }
  const reply = call.host.reply(nameOf(call, payload), decision, payload);
  if (event.type === 'session.ended') setImmediate(anchorSession, engine, event);
  return reply ? JSON.stringify(reply) : '';
}
