import { describe, expect, it } from 'vitest';
import { leaksUnder } from '../support/at-rest.ts';
import { ROUTES } from '../support/daemon.ts';
import { withDatabase } from '../support/database.ts';
import { decideHold, GIVE_PASSPHRASE, openReviews, PASSPHRASE, setPassphrase } from '../support/person.ts';
import { HOLD } from '../support/policies.ts';
import { type Answer, ENTER, onTerminal } from '../support/terminal.ts';
import { connectedMachine, newMachine } from '../support/test-machine.ts';

async function heldCall() {
  const machine = await connectedMachine(HOLD);
  await setPassphrase(machine);
  const session = machine.session();
  const retry = (fields = {}) => machine.hook(session.bash('touch held', fields));
  const reply = await retry();
  const id = (await openReviews(machine))[0]?.id ?? '';
  return { machine, session, retry, reply, id };
}

describe('a hold', () => {
  it('tells the agent and the person, and opens one review however often it is tried', async () => {
    const { machine, retry, reply, id } = await heldCall();
    expect(reply.reason).toContain(id);
    expect(reply.message).toContain(`gatelog reviews approve ${id}`);
    await retry();
    expect(await openReviews(machine)).toMatchObject([{ id, response: 'hold', guard: 'release' }]);
    expect((await machine.gatelog(['reviews'])).stdout).toMatch(/Held marker.*touch held/);
  });

  it('cannot be approved without a terminal, or with the wrong passphrase', async () => {
    const { machine, retry, id } = await heldCall();
    const piped = await machine.gatelog(['reviews', 'approve', id], { input: `${PASSPHRASE}\n` });
    expect(piped).toMatchObject({ status: 2, stderr: expect.stringContaining('terminal') });
    const guesses = [/Passphrase/, /That is wrong/, /◆ +That is wrong/].map(
      (prompt): Answer => [prompt, `a guess${ENTER}`],
    );
    expect((await onTerminal(machine, ['reviews', 'approve', id], guesses)).status).toBe(2);
    expect((await retry()).decision).toBe('deny');
  });

  it('can be decided from the list', async () => {
    const { machine, retry } = await heldCall();
    await onTerminal(machine, ['reviews'], [[/Not now/, ENTER], [/Reject/, ENTER], GIVE_PASSPHRASE]);
    expect((await retry()).stdout).toBe('');
  });

  it('stays stopped once rejected, and the agent gets the note', async () => {
    const { machine, retry } = await heldCall();
    await decideHold(machine, 'reject', '--note', 'Not on a Friday');
    expect(await retry()).toMatchObject({ decision: 'deny', reason: expect.stringContaining('Not on a Friday') });
  });
});

describe('an approval', () => {
  it('covers only the identical request', async () => {
    const { machine, session, retry } = await heldCall();
    await decideHold(machine, 'approve');
    const others = await machine.hooks(
      session.bash('touch held-too'),
      session.bash('touch held', { cwd: machine.home }),
      session.request('Bash', { command: 'touch held', run_in_background: true }),
      machine.session().bash('touch held'),
    );
    expect(others.map(({ decision }) => decision)).toEqual(['deny', 'deny', 'deny', 'deny']);
    expect((await retry({ tool_input: { description: 'Reworded', command: 'touch held' } })).stdout).toBe('');
    expect((await retry()).decision).toBe('deny');
  });

  it.each(ROUTES)('lets one of eight racing requests through, %s', async (_, route) => {
    const { machine, retry } = await heldCall();
    await decideHold(machine, 'approve');
    await route(machine);
    const replies = await Promise.all(Array.from({ length: 8 }, () => retry()));
    expect(replies.filter(({ decision }) => decision !== 'deny')).toHaveLength(1);
    expect(await machine.records('--type', 'review.used')).toHaveLength(1);
  });

  it('lapses after an hour', async () => {
    const { machine, retry } = await heldCall();
    await decideHold(machine, 'approve');
    withDatabase(machine, (db) => db.exec('UPDATE reviews SET decided = decided - 61 * 60 * 1000'));
    expect((await retry()).decision).toBe('deny');
  });
});

describe('init on a terminal', () => {
  it('shows the diff, asks, and has the person set the passphrase that later decides', async () => {
    const machine = newMachine();
    const { status, text } = await onTerminal(
      machine,
      ['init'],
      [
        [/Connect Claude Code/, 'y'],
        [/Choose a passphrase/, PASSPHRASE + ENTER],
        [/Repeat/, PASSPHRASE + ENTER],
      ],
    );
    expect(status, text).toBe(0);
    expect(text).toMatch(/\+ +"PreToolUse"/);
    expect(text).not.toContain(PASSPHRASE);
    expect(leaksUnder(machine.gatelogHome, [PASSPHRASE])).toEqual([]);
    machine.policy(HOLD);
    await machine.hook(machine.session().bash('touch held'));
    await decideHold(machine, 'approve');
  });

  it('changes nothing if the person says no', async () => {
    const machine = newMachine();
    expect((await onTerminal(machine, ['init'], [[/Connect Claude Code/, 'n']])).status).toBe(1);
    expect([machine.has('~/.claude'), machine.has('~/.gatelog')]).toEqual([false, false]);
  });
});
