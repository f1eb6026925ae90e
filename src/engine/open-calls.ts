// Follows each call from its request to its end, so that an end can cite its start and a call that never ran shows.
import type { Call } from '../event/call.ts';
import { canonical } from '../proof/canonical.ts';
import type { Situation } from '../session/decider.ts';
import type { State, StateReader } from '../session/state.ts';

const CALLS = 'call';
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

const keyOf = (call: Call, request: string): string => call.id ?? request;

export function openCall(state: State, call: Call, open: OpenCall): void {
  state.set(CALLS, keyOf(call, open.request), open);
}

export const requestedAt = (state: StateReader, call: Call, situation: Situation): number | undefined =>
  state.get<OpenCall>(CALLS, call.id ?? requestDigest(situation, call))?.at;

export function closeCall(state: State, call: Call, request: string, ran: boolean): OpenCall | undefined {
  const key = keyOf(call, request);
  const open = state.get<OpenCall>(CALLS, key);
  if (ran) for (const effect of open?.asked ?? []) state.set(YESES, effect, true);
  state.set(CALLS, key, { ...open, closed: true });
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

export function trimCalls(state: State): void {
  for (const kind of [CALLS, YESES]) state.keepNewest(kind, MAX_REMEMBERED);
}
