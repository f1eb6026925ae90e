import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { startDaemon } from '../support/daemon.ts';
import { expectGuarding, expectVerified } from '../support/expectations.ts';
import { HOLD, WALL } from '../support/policies.ts';
import { ofType } from '../support/records.ts';
import { connectedMachine } from '../support/test-machine.ts';
import { until } from '../support/until.ts';

describe('the daemon', () => {
  it('starts on demand, stays the same process, and comes back after stop', async () => {
    const machine = await connectedMachine(WALL);
    const first = await startDaemon(machine);
    await expectGuarding(machine);
    expect(await machine.daemonPid()).toBe(first);

    expect((await machine.gatelog(['stop'])).status).toBe(0);
    expect(await machine.daemonPid()).toBeUndefined();
    const signed = Number(machine.read('~/.gatelog/checkpoint').split('\n')[1]);
    expect(signed).toBe((await machine.records()).length);
    expect(await startDaemon(machine)).not.toBe(first);
  });

  it('signs what it sealed without being stopped', async () => {
    const machine = await connectedMachine(WALL);
    await startDaemon(machine);
    await expectGuarding(machine);
    const size = String((await machine.records()).length);
    await until('a checkpoint', () => machine.read('~/.gatelog/checkpoint').split('\n')[1] === size, 5000);
  });

  it('signs what a hook sealed in its own process, and a later hook does so while it is frozen', async () => {
    const machine = await connectedMachine();
    const pid = await startDaemon(machine);
    const hook = () =>
      machine.gatelog(['hook', 'claude-code'], { input: JSON.stringify(machine.session().bash('ls')) });
    const isSigned = async () =>
      machine.read('~/.gatelog/checkpoint').split('\n')[1] === String((await machine.records()).length);
    await until('a checkpoint', isSigned);
    await hook();
    await until('a checkpoint', isSigned, 5000);

    process.kill(pid, 'SIGSTOP');
    machine.defer(() => process.kill(pid, 'SIGCONT'));
    await hook();
    await sleep(1000);
    await hook();
    expect(await isSigned()).toBe(true);
  });

  it('exits when idle, and at once if the home has one already', async () => {
    const machine = await connectedMachine();
    expect((await machine.gatelog(['daemon', '--idle', '1'])).status).toBe(0);
    expect(await machine.daemonPid()).toBeUndefined();
    const pid = await startDaemon(machine);
    expect((await machine.gatelog(['daemon'])).status).toBe(0);
    expect(await machine.daemonPid()).toBe(pid);
  });

  it('is bypassed while frozen, and stores nothing twice when it wakes', async () => {
    const machine = await connectedMachine(WALL);
    const pid = await startDaemon(machine);
    // Frozen between two events, it holds no lock on the ledger.
    await until(
      'a checkpoint',
      async () => machine.read('~/.gatelog/checkpoint').split('\n')[1] === String((await machine.records()).length),
    );
    const session = machine.session();
    process.kill(pid, 'SIGSTOP');
    const reply = await machine.hook(session.bash('touch walled')).finally(() => process.kill(pid, 'SIGCONT'));
    expect(reply.reason).toContain('No walled marker');
    await expectGuarding(machine);
    expect(await machine.records('--session', session.id)).toHaveLength(1);
    await expectVerified(machine);
  });

  it('is replaced when its socket is deleted', async () => {
    const machine = await connectedMachine(WALL);
    const pid = await startDaemon(machine);
    rmSync(machine.path('~/.gatelog/daemon.sock'));
    await expectGuarding(machine);
    await until('another daemon', async () => ![pid, undefined].includes(await machine.daemonPid()));
  });
});

it('stores a delivery once and answers it alike when it arrives twice', async () => {
  const machine = await connectedMachine(HOLD);
  const input = JSON.stringify(machine.session().bash('touch held'));
  const deliver = () => machine.gatelog(['hook', 'claude-code', '--delivery', 'once'], { input });
  const first = await deliver();
  expect(first.stdout).toContain('Held marker');
  expect(await deliver()).toEqual(first);
  expect(ofType(await machine.records(), 'tool.requested')).toHaveLength(1);
});

describe('when nothing can run', () => {
  async function brokenMachine(policy: string) {
    const machine = await connectedMachine(policy);
    await startDaemon(machine);
    await machine.gatelog(['stop']);
    rmSync(machine.path('~/.gatelog/runtime'), { recursive: true });
    return machine;
  }

  it('a call is refused with the way out, a prompt and a stop pass, and a gap follows the repair', async () => {
    const machine = await brokenMachine('');
    const session = machine.session();
    const [call, ...others] = await machine.hooks(session.bash('ls'), session.prompt('Hello'), session.stop());
    expect(call).toMatchObject({ decision: 'deny', reason: expect.stringContaining('gatelog init') });
    for (const reply of others) expect(reply).toMatchObject({ decision: undefined, message: expect.any(String) });
    await machine.init();
    await machine.hook(session.bash('ls'));
    expect(ofType(await machine.records(), 'gap')).toMatchObject([{ events: 3 }]);
  });

  it('a call runs with a warning if the policy fails open', async () => {
    const machine = await brokenMachine('on_failure = "open"\n');
    const reply = await machine.hook(machine.session().bash('ls'));
    expect(reply).toMatchObject({ decision: undefined, message: expect.stringContaining('cannot run') });
  });
});
