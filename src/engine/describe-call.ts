import type { Call } from '../event/call.ts';
import type { EventOf } from '../event/event.ts';
import type { JsonObject } from '../event/json.ts';
import type { Draft } from '../event/record.ts';
import type { Situation } from '../session/decider.ts';
import { timeOf } from '../session/past.ts';
import type { State } from '../session/state.ts';
import { callDetails } from './call-details.ts';
import { closeCall, dropCall, type OpenCall, requestDigest } from './open-calls.ts';

const named = ({ id, tool, class: toolClass, server }: Call): JsonObject => ({
  call: id,
  tool,
  class: toolClass,
  server,
});

/** A request that waited in the spool had no number yet. */
const cited = (open?: OpenCall): number | undefined => (open && open.seq >= 0 ? open.seq : undefined);

export function describeRequest({ analysis }: Situation, { call, model }: EventOf<'tool.requested'>): Draft {
  const fields = { ...named(call), model };
  return { type: 'tool.requested', fields, content: { input: call.input }, details: callDetails(analysis) };
}

export function describeResult(
  situation: Situation,
  { type, call, result }: EventOf<'tool.completed' | 'tool.failed'>,
  state: State,
): Draft {
  const request = requestDigest(situation, call);
  const open = closeCall(state, call, request, true);
  const asRequested = open?.request === request;
  const { outcome, exitCode, task, durationMs = open && Math.max(0, timeOf(situation) - open.at) } = result;
  // Another hook may change a call's input after we saw it.
  const rewritten = open && !asRequested ? true : undefined;
  return {
    type,
    fields: { ...named(call), request: cited(open), outcome, exitCode, task, durationMs, rewritten },
    content: { input: asRequested ? undefined : call.input, output: result.output },
    details: asRequested ? undefined : callDetails(situation.analysis),
  };
}

/** `refused` by Gatelog, `denied` by the host or the person, or `rejected` by the host before any hook saw it. */
function denial(call: Call, open: OpenCall | undefined, otherwise: 'denied' | 'rejected'): Draft {
  const outcome = open ? (open.refused ? 'refused' : 'denied') : otherwise;
  const fields = { ...named(call), request: cited(open), outcome };
  return { type: 'tool.denied', fields, content: open ? undefined : { input: call.input } };
}

export const describeDenial = (situation: Situation, { call }: EventOf<'tool.denied'>, state: State): Draft =>
  denial(call, closeCall(state, call, requestDigest(situation, call), false), 'denied');

/** A batch repeats calls whose ends are sealed already. Only those that never ran are news. */
export function describeBatch({ calls }: EventOf<'batch.closed'>, state: State): Draft[] {
  return calls.flatMap((call) => {
    const open = dropCall(state, call.id ?? '');
    return open?.closed ? [] : denial(call, open, 'rejected');
  });
}
