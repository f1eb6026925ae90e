import { describe, expect, it } from 'vitest';
import { ROUTES } from '../support/daemon.ts';
import { expectVerified } from '../support/expectations.ts';
import type { ClaudeSession } from '../support/payloads.ts';
import { WALL } from '../support/policies.ts';
import { ofType } from '../support/records.ts';
import { connectedMachine } from '../support/test-machine.ts';

const MB = 2 ** 20;

const writing = (session: ClaudeSession, content: string) =>
  session.request('Write', { file_path: `${session.cwd}/data.txt`, content });

const UNREADABLE: [cause: string, says: RegExp, input: (session: ClaudeSession) => string | Uint8Array][] = [
  ['empty', /empty/, () => ''],
  ['empty', /empty/, () => ' \r\n'],
  ['malformed', /cut short/, (session) => JSON.stringify(session.bash('ls')).slice(0, -30)],
  ['malformed', /not JSON/, () => Uint8Array.of(0xff, 0, 0xfe, 1)],
  ['malformed', /not a JSON object/, () => 'null'],
  ['malformed', /what the call would do/, (session) => JSON.stringify(session.request('Bash', {}))],
  ['too-deep', /nests/, () => `{"tool_input":${'['.repeat(50_000)}${']'.repeat(50_000)}}`],
  ['too-large', /32 MB/, (session) => JSON.stringify(writing(session, 'x'.repeat(40 * MB)))],
];

describe.each(ROUTES)('%s', (_, route) => {
  it('refuses an unreadable call clearly, and seals a gap', async () => {
    const machine = await connectedMachine();
    for (const [, says, input] of UNREADABLE) {
      await route(machine);
      const { decision, reason, message } = await machine.rawHook('PreToolUse', input(machine.session()));
      expect(decision).toBe('deny');
      expect(reason).toMatch(says);
      expect(message).toContain('gatelog doctor');
    }
    expect(ofType(await machine.records(), 'gap').map(({ cause }) => cause)).toEqual(
      UNREADABLE.map(([cause]) => cause),
    );
    await expectVerified(machine);
  });

  it('never blocks an unreadable prompt or stop, but tells the person and seals a gap', async () => {
    const machine = await connectedMachine();
    for (const event of ['UserPromptSubmit', 'Stop']) {
      await route(machine);
      const reply = await machine.rawHook(event, '{"session_id":"cut","pro');
      expect(reply).toMatchObject({ decision: undefined, message: expect.stringContaining('could not check') });
    }
    expect(ofType(await machine.records(), 'gap')).toMatchObject([{ session: 'cut' }, { session: 'cut' }]);
  });

  it('decides and seals payloads of 32 MB', async () => {
    const machine = await connectedMachine(WALL);
    const session = machine.session();
    const text = 'An ordinary line, é'
      .padEnd(1022, '.')
      .concat('\n')
      .repeat(32 * 1023);
    const listing = session.bash('cat data.txt');
    const decisions = [];
    for (const payload of [
      writing(session, text),
      session.bash('touch walled', { padding: text }),
      session.result(listing, text),
    ]) {
      await route(machine);
      decisions.push((await machine.hook(payload)).decision);
    }
    expect(decisions).toEqual([undefined, 'deny', undefined]);
    expect(await machine.records('--session', session.id)).toMatchObject([
      { type: 'tool.requested', decision: 'pass' },
      { type: 'tool.requested', decision: 'wall' },
      { type: 'tool.completed' },
    ]);
  });
});
