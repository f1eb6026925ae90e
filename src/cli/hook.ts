import { randomUUID } from 'node:crypto';
import { readSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { leaveSigningToDaemon, servesHttp, startDaemon } from '../daemon/control.ts';
import { httpTrouble } from '../daemon/http-trouble.ts';
import { isLocked } from '../daemon/lock.ts';
import { Engine } from '../engine/engine.ts';
import type { Event } from '../event/event.ts';
import { answerHook } from '../hosts/answer.ts';
import { readEndpoint } from '../hosts/endpoint.ts';
import { collectPayload } from '../hosts/payload.ts';
import { HOSTS, hookSettings, hookSource } from '../hosts/registry.ts';
import { ifPossible } from '../system/attempt.ts';
import { homeAt } from '../system/home.ts';
import { teamLink } from '../team/device/link.ts';
import { EXIT, reportError } from './report-error.ts';

const OPTIONS = { event: { type: 'string' }, delivery: { type: 'string' }, home: { type: 'string' } } as const;

/** A host gives a hook up by ending the process that it started: the relay, whose pid leads the delivery id, or this one. */
function hostStillWaits(deliveryId = ''): () => boolean {
  const [parent, relay] = [process.ppid, Number(/^([1-9]\d*)-/.exec(deliveryId)?.[1])];
  return () => process.ppid === parent && (!relay || ifPossible(() => process.kill(relay, 0)) === true);
}

/** `process.stdin` would load Node's streams and sockets, which takes longer than deciding the event. */
function* standardInput(): Generator<Buffer> {
  for (;;) {
    const buffer = Buffer.allocUnsafe(64 * 1024);
    const length = readSync(0, buffer);
    if (length === 0) return;
    yield buffer.subarray(0, length);
  }
}

async function answer(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const source = hookSource(positionals[0] ?? '');
  // A repository can set a hook's environment, so GATELOG_HOME is not read here.
  const home = homeAt(values.home);
  const engine = new Engine(home, { hookSettings, team: teamLink(home) });
  const bytes = await collectPayload(standardInput());
  const endpoint = ifPossible(() => readEndpoint(home));
  // The reply waits for the daemon here, since the http hook that comes next would find the port closed.
  const trouble = endpoint && ((event: Event) => httpTrouble(home, endpoint, event, () => servesHttp(home, endpoint)));
  const deliveryId = values.delivery ?? randomUUID();
  const call = { ...source, eventName: values.event, deliveryId, bytes, httpTrouble: trouble };
  const reply = await answerHook(engine, { ...call, isAwaited: hostStillWaits(values.delivery) });
  if (reply) process.stdout.write(reply);
  // A delivery id means that the daemon failed the relay, even if one still holds the lock.
  if (values.delivery === undefined && ifPossible(() => leaveSigningToDaemon(home, engine.keeper.current))) return;
  await engine.keeper.finish();
  const needed = values.delivery !== undefined || ifPossible(() => isLocked(home)) === false;
  if (needed && process.platform !== 'win32') await startDaemon(home);
}

/** A host blocks on the status of an error, and only a call may be blocked for a fault of ours. */
function mustGoOn(args: string[]): boolean {
  const eventName = args[args.indexOf('--event') + 1];
  return HOSTS.some(({ events }) => events.some(({ name, guarded }) => name === eventName && !guarded));
}

/** `gatelog hook HOST`: the same engine as the daemon's, in this process. */
export async function hook(args: string[]): Promise<void> {
  try {
    await answer(args);
  } catch (error) {
    reportError(error);
    if (mustGoOn(args)) process.exitCode = EXIT.no;
  }
}
