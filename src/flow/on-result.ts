import type { Call } from '../event/call.ts';
import type { EventOf } from '../event/event.ts';
import type { Destination } from '../scan/destinations.ts';
import type { Settle, Situation } from '../session/decider.ts';
import { rememberWrites, type Writer } from './files.ts';
import { keyOf, rememberUse, rememberVisits } from './names.ts';
import { onContent } from './on-content.ts';
import { outboundOf } from './on-request.ts';
import { originOf, sendsOf } from './origin.ts';
import { carriesData, type Outbound, toolDestination } from './outbound.ts';
import { isUntrusted } from './source.ts';

function writerOf({ analysis }: Situation, { action }: Call): Writer {
  if (action.kind === 'files') return 'agent';
  return sendsOf(analysis).some(({ purpose }) => purpose !== 'push' && purpose !== 'install') ? 'download' : 'command';
}

/** The places that a call has sent data to, its own server among them, and those that it only fetched from. */
async function reachedBy(situation: Situation, call: Call): Promise<{ used: string[]; visited: string[] }> {
  const sends = call.class === 'mcp' || sendsOf(situation.analysis).some(({ carries, purpose }) => carries || !purpose);
  const outbound = sends ? await outboundOf(situation, call) : [];
  const hashesOf = (some: Outbound[], more: Destination[] = []): string[] =>
    [...some.flatMap(({ destinations }) => destinations), ...more].map((each) => situation.digest(keyOf(each)));
  return {
    used: hashesOf(outbound.filter(carriesData), call.class === 'mcp' ? [toolDestination(call)] : []),
    visited: hashesOf(outbound.filter(({ act }) => act === 'link')),
  };
}

/** Notes what a call wrote and where it sent data, then scans what it brought back. */
export async function onResult(
  situation: Situation,
  { call, result }: EventOf<'tool.completed' | 'tool.failed'>,
): Promise<Settle> {
  // An edit gives back only what the agent put in, and the file as it was, which the model is not shown.
  const scanned = call.class === 'fs_write' ? undefined : await onContent(situation, { ...result, call });
  const { used = [], visited = [] } = result.outcome === 'completed' ? await reachedBy(situation, call) : {};
  const written = situation.analysis.effects.flatMap((effect) => (effect.kind === 'write' ? effect.path : []));
  // The rest of a long or a background output waits in a file, and is no more to be trusted there.
  const overflow = result.fullOutputPath && isUntrusted(originOf(situation, call)) ? [result.fullOutputPath] : [];
  return (turn) => {
    rememberWrites(turn.state, situation.digest, written, writerOf(situation, call));
    rememberWrites(turn.state, situation.digest, overflow, 'download');
    rememberUse(turn.state, used);
    const opinion = scanned?.(turn);
    if (!opinion?.toAgent) rememberVisits(turn.state, visited);
    return opinion;
  };
}
