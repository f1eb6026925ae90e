import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { startDaemon } from '../support/daemon.ts';
import { WALL } from '../support/policies.ts';
import { connectedMachine, newMachine } from '../support/test-machine.ts';
import { until } from '../support/until.ts';

it('lists, filters and shows what was sealed', async () => {
  const machine = await connectedMachine(WALL);
  const [first, second] = [machine.session('aaaa-first'), machine.session('bbbb-second')];
  const status = first.bash('git status');
  await machine.hooks(first.start(), first.prompt('Go'), status, first.result(status), first.bash('touch walled'));
  await machine.hook(second.request('Read', { file_path: machine.path('notes.md') }));
  const printed = async (...args: string[]) => (await machine.gatelog(args)).stdout;

  const records = await machine.records();
  expect(records.map(({ seq }) => seq)).toEqual([...records.keys()]);
  expect(await machine.records('--session', 'aaaa')).toHaveLength(5);
  expect(await machine.records('--tool', 'Read')).toMatchObject([{ session: second.id }]);
  expect(await machine.records('--limit', '2')).toEqual(records.slice(-2));
  expect(await machine.records('--until', '1h')).toEqual([]);
  expect(await printed('log', '--stopped')).toMatch(/^[^\n]*touch walled.*wall: No walled marker.*\n$/);
  expect(await machine.json('sessions')).toMatchObject([
    { session: second.id, calls: 1 },
    { session: first.id, prompts: 1, calls: 2, stops: 1 },
  ]);
  expect(await printed('show', 'aaaa')).toMatch(/Session aaaa-first.*git status/s);
  expect(await printed('show', String(records.length - 1))).toContain('notes.md');
  expect(await machine.gatelog(['show', 'nobody'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('nobody'),
  });
});

it('follows the log, printing each record once', async () => {
  const machine = await connectedMachine();
  await startDaemon(machine);
  const { output } = machine.start(process.execPath, [machine.cli, 'log', '--follow', '--json']);
  await until('the records so far', () => output.stdout.includes('warm-up'));
  for (const id of ['second', 'third']) {
    await machine.hook(machine.session(id).start());
    await until(`the ${id} session`, () => output.stdout.includes(id));
  }
  expect(output.stdout).toBe((await machine.gatelog(['log', '--json'])).stdout);
});

it("prints an agent's text as text, never as terminal codes", async () => {
  const machine = await connectedMachine('[[boundary]]\nname = "All"\nresponse = "hold"\ntools = ["*"]\n');
  const codes = '\u001b]0;title\u0007\u001b[2J\r\u009b\u202e';
  const session = machine.session(`s${codes}`);
  await machine.hooks(
    session.bash(`echo '${codes}' > 'a${codes}'`, { cwd: `/${codes}` }),
    session.request(`T${codes}`, {}),
  );
  const seq = String((await machine.records('--tool', 'Bash'))[0]?.seq);
  for (const args of [['log'], ['sessions'], ['show'], ['show', seq], ['reviews']]) {
    const { status, stdout } = await machine.gatelog(args);
    expect(status).toBe(0);
    expect(stdout.replaceAll('\n', ''), args.join(' ')).not.toMatch(/[\p{Cc}\u202e]/u);
  }
});

it('plays the demo in a home of its own, and leaves nothing behind', async () => {
  const machine = newMachine();
  const { status, stdout } = await machine.gatelog(['demo']);
  expect(status).toBe(0);
  expect(stdout).toMatch(/wall.*The log verifies.*does not verify/s);
  expect(readdirSync(machine.home).sort()).toEqual(['.gitconfig', 'project']);
  expect(readdirSync(machine.env.TMPDIR ?? '')).toEqual([]);
});
