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
  /** Changes to files by the agent, those of unknown author, and the agent's commits. */
  changes: number;
  unknownChanges: number;
  commits: number;
  /** How its latest turn stands: `working`, `interrupted`, `failed`, `finished`, or the worst verdict on its claims. */
  outcome?: string;
  /** The latest record that opened or closed a turn, whose details have the branch. */
  lastTurn?: number;
};

export const STOPPING_DECISIONS: readonly string[] = ['ask', 'hold', 'wall', 'block'];

const BEST_FIRST = ['finished', 'verified', 'pending', 'unverifiable', 'unsupported', 'contradicted'];

function outcomeAfter(earlier: string | undefined, { type, agent, verdict, decision }: Body): string | undefined {
  if (agent) return earlier;
  if (type === 'prompt.submitted') return decision === 'block' ? earlier : 'working';
  if (type === 'reply.finished') return 'finished';
  if (type === 'reply.failed') return 'failed';
  if (type === 'session.ended') return earlier === 'working' ? 'interrupted' : earlier;
  if (type !== 'claim.judged') return earlier;
  return BEST_FIRST.findLast((each) => each === earlier || each === verdict);
}

export function summarise(earlier: SessionSummary | undefined, body: Body & { session: string }): SessionSummary {
  const { session, host, actor, seq, time, type } = body;
  const counts = { records: 0, prompts: 0, calls: 0, stops: 0, gaps: 0, changes: 0, unknownChanges: 0, commits: 0 };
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
    changes: so.changes + Number(type === 'file.changed' && body.author === 'agent'),
    unknownChanges: so.unknownChanges + Number(type === 'file.changed' && body.author !== 'agent'),
    commits: so.commits + Number(type === 'commit.made' && body.author === 'agent'),
    outcome: outcomeAfter(earlier?.outcome, body),
    lastTurn: active || type === 'reply.finished' ? seq : earlier?.lastTurn,
  };
}
