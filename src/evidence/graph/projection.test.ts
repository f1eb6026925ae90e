import { expect, it } from 'vitest';
import type { JsonObject } from '../../event/json.ts';
import { Projection } from './projection.ts';

function project(...records: (JsonObject & { type: string })[]) {
  const projection = new Projection();
  for (const [seq, record] of records.entries()) {
    projection.take({ v: 1, seq, time: '', host: 'gemini', session: 's', actor: 'ada', ...record });
  }
  const { nodes, edges } = projection.graph();
  return { nodes, edges: edges.map(({ from, kind, to }) => `${from} ${kind} ${to}`) };
}

const call = { tool: 'Bash', class: 'shell' };

it('follows a hold through its review to the call that spent the approval, on a host without ids', () => {
  const { nodes, edges } = project(
    { type: 'prompt.submitted', turn: 1 },
    { type: 'tool.requested', ...call, decision: 'hold', review: 'r' },
    { type: 'review.opened', review: 'r', request: 1 },
    { type: 'review.approved', review: 'r', request: 1, actor: 'grace' },
    { type: 'tool.requested', ...call, decision: 'approved', review: 'r' },
    { type: 'review.used', review: 'r' },
    { type: 'tool.completed', ...call, request: 4, outcome: 'completed' },
    { type: 'claim.judged', claim: 'tests_pass', verdict: 'verified', evidence: 6 },
    { type: 'file.changed', change: 'created', author: 'unknown', file: 1 },
  );
  expect(edges).toEqual([
    'person:ada ran session:s',
    'session:s prompted prompt:0',
    'prompt:0 called call:1',
    'call:1 opened review:r',
    'person:grace decided review:r',
    'prompt:0 called call:4',
    'review:r approved call:4',
    'prompt:0 claimed verdict:7',
    'call:4 evidence verdict:7',
    'session:s noticed change:8',
  ]);
  expect(nodes.flatMap(({ status }) => status ?? [])).toEqual(['open', 'used', 'completed', 'verified', 'created']);
});

it('leaves no edge dangling where earlier records are gone', () => {
  const { edges } = project(
    { type: 'tool.completed', ...call, prompt: 'p', request: 90 },
    { type: 'commit.made', commit: 'abc', request: 91, files: [3] },
  );
  expect(edges.slice(1)).toEqual([
    'session:s prompted prompt:0',
    'prompt:0 called call:0',
    'session:s noticed commit:abc',
  ]);
});
