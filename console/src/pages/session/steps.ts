// Turns a session's records, oldest first, into the rows of its timeline.
import { asNumber } from '../../../../src/event/json.ts';
import type { ApiRecord } from '../../api/types.ts';

/** These repeat what a call's own row, or the page's head, shows. */
const IMPLIED = /^(session\.|review\.(opened|used)$|taint\.raised$|file\.changed$|subagent\.started$|doctor\.)/;

export interface Step {
  kind: 'prompt' | 'subagent' | 'record';
  record: ApiRecord;
  /** How a call ended. */
  end?: ApiRecord;
  /** In milliseconds since the epoch. */
  from: number;
  to: number;
  /** The prompt that it is part of. */
  turn?: Step;
  calls: number;
}

interface Group {
  head?: Step;
  members: (Step | Group)[];
}

const flatten = ({ head, members }: Group): Step[] => [
  ...(head ? [head] : []),
  ...members.flatMap((member) => ('members' in member ? flatten(member) : member)),
];

function stepOf(kind: Step['kind'], record: ApiRecord, turn?: Step): Step {
  const time = Date.parse(record.time);
  return { kind, record, from: time, to: time, turn, calls: 0 };
}

/** A subagent's records stand together, under the prompt in which it first shows, however they were interleaved. */
export function stepsOf(records: ApiRecord[]): Step[] {
  let turn: Group = { members: [] };
  const turns = [turn];
  const agents = new Map<string, Group>();
  const calls = new Map<unknown, Step>();

  function groupOf(record: ApiRecord): Group {
    const known = record.agent === undefined ? turn : agents.get(record.agent);
    if (known) return known;
    const group = { head: stepOf('subagent', record, turn.head), members: [] };
    agents.set(record.agent ?? '', group);
    turn.members.push(group);
    return group;
  }

  for (const record of records) {
    const { type, seq, request } = record;
    if (type === 'prompt.submitted') {
      turn = { head: stepOf('prompt', record), members: [] };
      turns.push(turn);
      continue;
    }
    if (IMPLIED.test(type) && !record.agent) continue;
    const group = groupOf(record);
    const step = stepOf('record', record, group.head?.turn ?? turn.head);
    for (const head of new Set([group.head, step.turn])) {
      // A person may answer a review long after the turn is over.
      if (head && record.host !== 'gatelog') head.to = Math.max(head.to, step.to);
      if (head && type === 'tool.requested') head.calls++;
    }
    const call = type.startsWith('tool.') ? calls.get(request) : undefined;
    if (call) Object.assign(call, { end: record, to: call.from + (asNumber(record.durationMs) ?? 0) });
    else if (!IMPLIED.test(type)) group.members.push(step);
    if (type === 'tool.requested') calls.set(seq, step);
  }
  return turns.flatMap(flatten);
}
