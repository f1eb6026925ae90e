import { asList, asText } from '../../event/json.ts';
import type { Body } from '../../event/record.ts';
import type { Tx } from '../store/store.ts';
import type { ActRow } from '../store/witness-schema.ts';

function rowOf(log: number, body: Body): ActRow[] {
  const { seq, type, acts, pushed, decision = 'pass', outcome = '' } = body;
  // A denial does not say what the call was, and may be the end of one that matters.
  if (acts === undefined && type !== 'tool.denied') return [];
  const request = type === 'tool.requested' ? seq : body.request;
  if (typeof request !== 'number') return [];
  const state = request === seq ? decision : type === 'tool.denied' ? 'denied' : outcome;
  const lists = { acts: JSON.stringify(asList(acts)), commits: JSON.stringify(asList(pushed)) };
  return [{ log, seq, request, time: Date.parse(body.time), state, ...lists, fresh: 1 }];
}

/** Notes the calls that a witness could see, and each session's commits. The bodies are `indexable`. */
export async function followActs({ insertAll }: Tx, log: number, bodies: Body[]): Promise<void> {
  const commits = bodies.flatMap(({ commit, session, seq }) => {
    const hash = asText(commit) ?? '';
    return session !== undefined && /^[\da-f]{40,64}$/.test(hash) ? { hash, log, session, seq } : [];
  });
  await insertAll(
    'acts',
    bodies.flatMap((body) => rowOf(log, body)),
  );
  await insertAll('commits', commits, 'ON CONFLICT DO NOTHING');
}
