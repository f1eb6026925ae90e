import type { Body } from '../event/record.ts';

/** A session at a glance. A projection of its records, kept up as each is sealed. */
export type SessionSummary = {
  session: string;
  host: string;
  actor: string;
  model?: string;
  /** The sequence numbers of its first and last record. */
  first: number;
  last: number;
  started: string;
  updated: string;
  /** A session that ended may resume. */
  ended: boolean;
  records: number;
  prompts: number;
  calls: number;
  /** Calls that were asked about, held or walled, and turns that were blocked. */
  stops: number;
  gaps: number;
};

export const STOPPING_DECISIONS: readonly string[] = ['ask', 'hold', 'wall', 'block'];

export function summarise(earlier: SessionSummary | undefined, body: Body & { session: string }): SessionSummary {
  const { session, host, actor, seq, time, type } = body;
  const counts = { records: 0, prompts: 0, calls: 0, stops: 0, gaps: 0 };
  const so = earlier ?? { session, host, actor, first: seq, started: time, ended: false, model: undefined, ...counts };
  const active = type === 'session.started' || type === 'prompt.submitted';
  return {
    ...so,
    model: body.agent ? so.model : (body.model ?? so.model),
    last: seq,
    // An import may add to a session what happened before its other records, and says nothing of whether it still runs.
    started: body.imported && time < so.started ? time : so.started,
    updated: earlier && body.imported && time < earlier.updated ? earlier.updated : time,
    ended: body.imported ? (earlier?.ended ?? true) : type === 'session.ended' || (so.ended && !active),
    records: so.records + 1,
    prompts: so.prompts + Number(type === 'prompt.submitted'),
    calls: so.calls + Number(type === 'tool.requested'),
    stops: so.stops + Number(STOPPING_DECISIONS.includes(body.decision ?? '')),
    gaps: so.gaps + Number(type === 'gap'),
  };
}
