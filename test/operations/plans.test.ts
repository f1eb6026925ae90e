import { expect, it } from 'vitest';
import { GIVE_PASSPHRASE, setPassphrase } from '../support/person.ts';
import { onTerminal } from '../support/terminal.ts';
import { connectedMachine } from '../support/test-machine.ts';
import { idIn } from './shop.ts';

it('holds the session that proposed a plan, from its confirmation to its end', async () => {
  const machine = await connectedMachine();
  await setPassphrase(machine);
  const [session, other] = [machine.session(), machine.session()];
  const decisionOn = async (command: string, of = session) => (await machine.hook(of.bash(command))).decision;
  const propose = async (pattern: string) => {
    const call = session.bash('gatelog plan propose');
    expect((await machine.hook(call)).decision).toBeUndefined();
    const { stdout } = await machine.gatelog(['plan', 'propose', 'Mark it', '--command', pattern]);
    expect((await machine.hook(session.result(call, stdout))).message).toContain(
      `gatelog plan confirm ${idIn(stdout)}`,
    );
    return idIn(stdout);
  };
  const id = await propose('touch a');
  expect((await machine.gatelog(['plan', 'confirm', id])).status).toBe(2);
  expect([await decisionOn('touch b'), await decisionOn(`gatelog plan confirm ${id}`)]).toEqual([undefined, 'deny']);

  expect((await onTerminal(machine, ['plan', 'confirm'], [GIVE_PASSPHRASE])).text).toContain('touch a');
  expect([await decisionOn('touch a'), await decisionOn('cat b'), await decisionOn('touch b', other)]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
  expect(await machine.hook(session.bash('touch b', { agent_id: 'helper' }))).toMatchObject({
    decision: 'deny',
    reason: expect.stringContaining(id),
  });
  expect((await machine.hook(session.start('compact'))).context).toContain(id);

  const next = await propose('touch b');
  expect(await decisionOn('touch b')).toBe('deny');
  await onTerminal(machine, ['plan', 'confirm', next], [GIVE_PASSPHRASE]);
  expect([await decisionOn('touch a'), await decisionOn('touch b')]).toEqual(['deny', undefined]);
  expect((await machine.gatelog(['plan', 'end'])).status).toBe(2);
  await onTerminal(machine, ['plan', 'end'], [GIVE_PASSPHRASE]);
  expect([await decisionOn('touch c'), await machine.json('plan', 'show')]).toEqual([undefined, []]);
});

it('holds a whole project to a plan that no session proposed, and takes templates only from a trusted policy', async () => {
  const machine = await connectedMachine('[[plan]]\nname = "docs"\nfiles = ["docs/*"]\n');
  machine.projectPolicy('[[plan]]\nname = "all"\ncommands = ["*"]\n');
  await setPassphrase(machine);
  expect((await machine.gatelog(['plan', 'propose', 'All', '--template', 'all'])).stderr).toContain('gatelog trust');
  expect((await machine.gatelog(['plan', 'propose', 'Nothing'])).status).toBe(2);
  await machine.json('plan', 'propose', 'Docs', '--template', 'docs');
  await onTerminal(machine, ['plan', 'confirm'], [GIVE_PASSPHRASE]);
  const write = (file_path: string, fields = {}) =>
    machine.session().request('Write', { file_path, content: '' }, fields);
  const replies = await machine.hooks(
    write('docs/a.md'),
    write('a.md'),
    write('a.md', { cwd: machine.path('~/elsewhere') }),
  );
  expect(replies.map(({ decision }) => decision)).toEqual([undefined, 'deny', undefined]);
});
