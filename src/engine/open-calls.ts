// Follows each call from its request to its end, so that an end can cite its start and a call that never ran shows.
import type { Call } from '../event/call.ts';
import { canonical } from '../proof/canonical.ts';
import type { Situation } from '../session/decider.ts';
import type { State, StateReader } from '../session/state.ts';

const CALLS = 'call';
/** Where a host gives calls no id, identical requests wait in line for their results. */
const QUEUES = 'queue';
const MAX_QUEUED = 100;
const YESES = 'yes';
const MAX_REMEMBERED = 1000;

export type OpenCall = {
  seq: number;
  at: number;
  /** A keyed hash of the request. */
  request: string;
  refused: boolean;
  /** The effects that the person was asked about. If the call then runs, the answer was yes. */
  asked: string[];
  closed?: boolean;
  /** It has gone through the proxy. */
  passedOn?: boolean;
};

export const requestDigest = ({ digest }: Pick<Situation, 'digest'>, call: Call): string =>
  digest(canonical([call.tool, call.request]));

const queueOf = (state: StateReader, request: string): OpenCall[] => state.get<OpenCall[]>(QUEUES, request) ?? [];

export function openCall(state: State, call: Call, open: OpenCall): void {
  if (call.id) state.set(CALLS, call.id, open);
  else if (!open.refused) state.set(QUEUES, open.request, [...queueOf(state, open.request), open].slice(-MAX_QUEUED));
}

export const requestedAt = (state: StateReader, call: Call, situation: Situation): number | undefined =>
  (call.id ? state.get<OpenCall>(CALLS, call.id) : queueOf(state, requestDigest(situation, call))[0])?.at;

function takeCall(state: State, { id }: Call, request: string): OpenCall | undefined {
  if (id) {
    const open = state.get<OpenCall>(CALLS, id);
    state.set(CALLS, id, { ...open, closed: true });
    return open;
  }
  const [oldest, ...rest] = queueOf(state, request);
  if (rest.length > 0) state.set(QUEUES, request, rest);
  else state.delete(QUEUES, request);
  return oldest;
}

export function closeCall(state: State, call: Call, request: string, ran: boolean): OpenCall | undefined {
  const open = takeCall(state, call, request);
  if (ran) for (const effect of open?.asked ?? []) state.set(YESES, effect, true);
  return open?.seq === undefined ? undefined : open;
}

/** True once, for a call that was let through with this very request and has not ended. */
export function passOn(state: State, key: string, request: string): boolean {
  const open = state.get<OpenCall>(CALLS, key);
  if (open?.request !== request || open.refused || open.closed || open.passedOn) return false;
  state.set(CALLS, key, { ...open, passedOn: true });
  return true;
}

/** Forgets a call, and gives what was known of it. */
export function dropCall(state: State, id: string): OpenCall | undefined {
  const open = state.get<OpenCall>(CALLS, id);
  state.delete(CALLS, id);
  return open;
}

export const saidYesTo = (state: State, effect: string): boolean => state.get(YESES, effect) === true;

/** At the end of a turn. A request that is still in line never ran, and must not take a later call's result. */
export function trimCalls(state: State): void {
  state.delete(QUEUES);
  for (const kind of [CALLS, YESES]) state.keepNewest(kind, MAX_REMEMBERED);
}
