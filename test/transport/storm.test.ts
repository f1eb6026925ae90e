import { expect, it } from 'vitest';
import { startDaemon } from '../support/daemon.ts';
import { expectVerified } from '../support/expectations.ts';
import type { HookReply } from '../support/installed-hook.ts';
import type { Machine } from '../support/machine.ts';
import type { Payload } from '../support/payloads.ts';
import { isAlive } from '../support/process.ts';
import { ofType } from '../support/records.ts';
import { connectedMachine } from '../support/test-machine.ts';

const AT_ONCE = 64;
const ROUNDS = 4;

/** Sends all payloads at once. The daemon is killed once `served` are answered, and so is each that replaces it. */
async function storm(machine: Machine, payloads: Payload[], served: number): Promise<HookReply[]> {
  const first = await startDaemon(machine);
  let answered = 0;
  const count = (): void => {
    if (++answered === served) process.kill(first, 'SIGKILL');
  };
  const replies = Promise.all(payloads.map((payload) => machine.hook(payload).finally(count)));
  while (answered < payloads.length) {
    const pid = await machine.daemonPid();
    if (pid && pid !== first && isAlive(pid)) process.kill(pid, 'SIGKILL');
  }
  return replies;
}

function expectSilence(replies: HookReply[]): void {
  expect(replies.filter(({ status, stdout, stderr }) => status !== 0 || stdout || stderr)).toEqual([]);
}

const callsOf = (records: { call?: string }[]) => records.map(({ call }) => call).sort();

it('stores each of 64 hooks at once exactly once, through kills and resumes', { timeout: 600_000 }, async () => {
  const machine = await connectedMachine();
  const session = machine.session();
  const sent: Payload[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const requests = Array.from({ length: AT_ONCE }, (_, call) => session.bash(`echo ${call}`));
    sent.push(...requests);
    expectSilence(await machine.hooks(session.start(round ? 'resume' : 'startup')));
    expectSilence(await storm(machine, requests, 1 + 4 * round));
    expectSilence(await machine.hooks(session.end()));
  }

  const records = await machine.records('--session', session.id);
  expect(callsOf(ofType(records, 'tool.requested'))).toEqual(sent.map(({ tool_use_id }) => tool_use_id).sort());
  expect(ofType(records, 'session.started')).toHaveLength(ROUNDS);
  expect(ofType(records, 'session.ended')).toHaveLength(ROUNDS);
  expect(records).toHaveLength(ROUNDS * (AT_ONCE + 2));
  expect(ofType(await machine.records(), 'gap')).toEqual([]);
  await expectVerified(machine);
});

it('stores each of 64 identical events that find no daemon', { timeout: 300_000 }, async () => {
  const machine = await connectedMachine();
  await machine.gatelog(['stop']);
  const prompt = machine.session().prompt('Go on.');
  expectSilence(await Promise.all(Array.from({ length: AT_ONCE }, () => machine.hook(prompt))));
  const turns = ofType(await machine.records(), 'prompt.submitted').map(({ turn }) => turn);
  expect(turns).toEqual(Array.from({ length: AT_ONCE }, (_, at) => at + 1));
  await expectVerified(machine);
});
