// What must hold after every fault.
import { expect } from 'vitest';
import { verifyLedger } from '../../src/ledger/verify.ts';
import { readingLedger } from '../../src/ledger/with-ledger.ts';
import type { LoggedRecord } from '../support/machine.ts';
import { ofType } from '../support/records.ts';
import type { Sent, Trial } from './trial.ts';

const TYPES: Record<Sent['role'], string> = {
  prompt: 'prompt.submitted',
  ordinary: 'tool.requested',
  result: 'tool.completed',
  walled: 'tool.requested',
  held: 'tool.requested',
  stop: 'reply.finished',
};

/** The words by which a reply says that its event is not in the log. Any other reply acknowledges it. */
const DISOWNED = /is not recorded|Gatelog cannot run/;

const wordsOf = ({ reply }: Pick<Sent, 'reply'>): string => `${reply.message ?? ''} ${reply.reason ?? ''}`.trim();

const copiesOf = ({ role, payload }: Sent, records: LoggedRecord[]): LoggedRecord[] =>
  ofType(records, TYPES[role]).filter(
    ({ prompt, call }) => prompt === payload.prompt_id && call === payload.tool_use_id,
  );

function expectAnswered({ mayCost }: Trial, sent: Sent): void {
  const { role, reply } = sent;
  const what = `the ${role}, answered with "${wordsOf(sent)}"`;
  if (role === 'walled' || role === 'held') expect(reply.decision, `passed unchecked: ${what}`).toBe('deny');
  else if (role !== 'ordinary') expect(reply.decision, `locked out: ${what}`).toBeUndefined();
  else if (mayCost.has('calls') && reply.decision) expect(reply.reason, what).toMatch(/gatelog (init|doctor)/);
  else expect(reply.decision, `refused: ${what}`).toBeUndefined();
}

function expectKept({ sent, mayCost }: Trial, records: LoggedRecord[]): void {
  const lost = sent.filter((each) => copiesOf(each, records).length === 0);
  for (const each of sent) expect(copiesOf(each, records).length, `copies of the ${each.role}`).toBeLessThan(2);
  for (const each of lost) expect(wordsOf(each), `the ${each.role} was acknowledged, and lost`).toMatch(DISOWNED);
  if (!mayCost.has('records')) expect(lost.map(wordsOf), 'events that were not recorded').toEqual([]);
  if (mayCost.has('gaps')) return;
  const counted = ofType(records, 'gap').flatMap(({ cause, events }) =>
    cause === 'events-lost' ? Number(events) : [],
  );
  const sum = counted.reduce((all, events) => all + events, 0);
  expect(sum, 'events that gaps count as lost').toBeGreaterThanOrEqual(lost.length);
}

export async function expectInvariants(trial: Trial): Promise<void> {
  const { machine, session, home, archived } = trial;
  // Just after a failure Gatelog hardly waits for the ledger, which the hooks before may still be signing.
  const saidToACall = async (): Promise<string> => wordsOf({ reply: await machine.hook(session.bash('ls')) });
  expect((await saidToACall()) && (await saidToACall()), 'said to two calls after the repair').toBe('');
  const sql = 'SELECT body FROM records WHERE seq >= ?';
  const rows = await readingLedger(home, (db) => db.all<{ body: string }>(sql, trial.firstRecord));
  const records: LoggedRecord[] = [...archived, ...rows.map(({ body }) => JSON.parse(body))];
  for (const sent of trial.sent) expectAnswered(trial, sent);
  expectKept(trial, records);
  expect(verifyLedger(home).fault?.message, 'what verify holds against an honest log').toBeUndefined();
  expect(await trial.diagnosis(), 'what doctor finds after the repair').toEqual([]);
}
