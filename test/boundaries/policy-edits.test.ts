import { rmSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { startDaemon } from '../support/daemon.ts';
import { expectGuarding } from '../support/expectations.ts';
import type { Machine } from '../support/machine.ts';
import { GIVE_PASSPHRASE, setPassphrase } from '../support/person.ts';
import { HOLD, WALL } from '../support/policies.ts';
import { onTerminal } from '../support/terminal.ts';
import { connectedMachine } from '../support/test-machine.ts';

const tryWall = (machine: Machine, fields = {}) => machine.hook(machine.session().bash('touch walled', fields));

const trust = (machine: Machine) => onTerminal(machine, ['trust'], [[/Trust this file/, 'y'], GIVE_PASSPHRASE]);

describe("the user's policy", () => {
  it('applies to the very next event, and each edit is sealed', async () => {
    const machine = await connectedMachine();
    await startDaemon(machine);
    const before = (await machine.records('--type', 'policy.changed')).length;
    // Of equal length, and written within a moment of each other.
    for (const response of ['wall', 'flag', 'wall', 'flag']) {
      machine.policy(WALL.replace('"wall"', `"${response}"`));
      expect((await tryWall(machine)).decision).toBe(response === 'wall' ? 'deny' : undefined);
    }
    const edits = (await machine.records('--type', 'policy.changed')).slice(before);
    const calls = await machine.records('--type', 'tool.requested');
    expect(edits.map(({ policy }) => policy)).toEqual(calls.map(({ policy }) => policy));
    expect(edits[0]?.policy).not.toBe(edits[1]?.policy);
  });

  it('is the same with a byte order mark and CRLF', async () => {
    await expectGuarding(await connectedMachine(`\uFEFF${WALL.replaceAll('\n', '\r\n')}`));
  });

  it.each([
    ['bad syntax', '# Mine\n\npreset = balanced\n'],
    ['an unknown response', '[[boundary]]\nname = "A"\nresponse = "block"\ncommands = ["a"]\n'],
    ['a misspelt key', '[[boundary]]\nname = "A"\ncomands = ["a"]\nresponse = "wall"\nfiles = ["a"]\n'],
  ])('stays as it was after an edit with %s, across a restart, and names the line', async (_, broken) => {
    const machine = await connectedMachine(WALL);
    await startDaemon(machine);
    machine.policy(broken);
    const reply = { decision: 'deny', message: expect.stringContaining('line 3') };
    expect(await tryWall(machine)).toMatchObject(reply);
    await machine.gatelog(['stop']);
    expect(await tryWall(machine)).toMatchObject(reply);
    expect((await machine.records('--type', 'policy.changed')).at(-1)).toMatchObject({ status: 'broken' });
    machine.policy('');
    expect((await tryWall(machine)).stdout).toBe('');
  });
});

describe("a repository's policy", () => {
  it.each<[string, (machine: Machine) => void]>([
    ['shrinks', (machine) => machine.projectPolicy(HOLD)],
    ['softens', (machine) => machine.projectPolicy(WALL.replace('"wall"', '"watch"'))],
    ['vanishes', (machine) => rmSync(machine.path('.gatelog'), { recursive: true })],
  ])('stays in force when its file %s, until a person trusts that', async (_, loosen) => {
    const machine = await connectedMachine();
    await setPassphrase(machine);
    machine.projectPolicy(WALL);
    await expectGuarding(machine);
    loosen(machine);
    await machine.gatelog(['stop']);
    expect(await tryWall(machine)).toMatchObject({
      decision: 'deny',
      message: expect.stringContaining('gatelog trust'),
    });

    expect((await machine.gatelog(['trust'], { input: 'y\n' })).status).toBe(2);
    expect((await tryWall(machine)).decision).toBe('deny');
    expect((await trust(machine)).status).toBe(0);
    expect((await tryWall(machine)).decision).toBeUndefined();
    expect(await machine.records('--type', 'trust.granted')).toHaveLength(1);
  });

  it('loosens nothing until it is trusted, nor once it changes again', async () => {
    const machine = await connectedMachine(WALL);
    await setPassphrase(machine);
    machine.projectPolicy('preset = "observe"\n');
    expect((await tryWall(machine)).decision).toBe('deny');
    await trust(machine);
    expect((await tryWall(machine)).decision).toBeUndefined();
    machine.projectPolicy('preset = "observe"\non_failure = "open"\n');
    expect((await tryWall(machine)).decision).toBe('deny');
  });

  it('holds in its folders and worktrees, and when the session leaves it, but not for other sessions elsewhere', async () => {
    const machine = await connectedMachine();
    machine.projectPolicy(WALL);
    for (const file of ['src/a.txt', '~/elsewhere/a.txt']) machine.write(file, '');
    machine.git('worktree', 'add', '--quiet', '../worktree');
    const decisions = [];
    for (const folder of ['src', '~/worktree', '~/elsewhere']) {
      decisions.push((await tryWall(machine, { cwd: machine.path(folder) })).decision);
    }
    expect(decisions).toEqual(['deny', 'deny', undefined]);

    const session = machine.session();
    await machine.hook(session.start());
    expect((await machine.hook(session.bash('touch walled', { cwd: machine.path('~/elsewhere') }))).decision).toBe(
      'deny',
    );
  });
});
