import { expect, test } from 'vitest';
import { stepsOf } from './steps.ts';

test('calls stand under their prompt and subagent, with their ends, however they were interleaved', () => {
  const records = [
    { type: 'session.started' },
    { type: 'prompt.submitted' },
    { type: 'tool.requested', agent: 'a' },
    { type: 'tool.requested', agent: 'b' },
    { type: 'tool.requested', agent: 'a' },
    { type: 'tool.completed', agent: 'a', request: 2, durationMs: 2500 },
    { type: 'tool.failed' },
    { type: 'review.approved', host: 'gatelog' },
    { type: 'prompt.submitted' },
  ].map((fields, seq) => ({ seq, time: new Date(seq * 1000).toISOString(), ...fields }));
  const rows = stepsOf(records).map(({ kind, record, calls, from, to }) => [kind, record.seq, calls, to - from]);
  expect(rows).toEqual([
    ['prompt', 1, 3, 5000],
    ['subagent', 2, 2, 3000],
    ['record', 2, 0, 2500],
    ['record', 4, 0, 0],
    ['subagent', 3, 1, 0],
    ['record', 3, 0, 0],
    ['record', 6, 0, 0],
    ['record', 7, 0, 0],
    ['prompt', 8, 0, 0],
  ]);
});
