import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Sqlite } from '../src/ledger/sqlite.ts';
import type { Machine } from './support/machine.ts';
import { ENTER, onTerminal } from './support/terminal.ts';
import { connectedMachine, newMachine } from './support/test-machine.ts';
import { until } from './support/until.ts';

const HOLD = '[[boundary]]\nname = "Markers"\nresponse = "hold"\ncommands = ["touch *"]\n';

/** Two sessions, side by side. */
async function recorded(policy = HOLD) {
  const machine = await connectedMachine(policy);
  const [one, two] = [machine.session(), machine.session()];
  const asked = one.prompt('First line\nsecond line');
  const call = one.bash('cat notes-of-one.txt');
  await machine.hooks(asked, two.prompt('Other work'), call, two.bash('touch marker-of-two'), one.result(call, 'hi'));
  const [{ key }] = await machine.json('checkpoint');
  return { machine, one, two, key };
}

const statusOf = async (machine: Machine, ...args: string[]) => (await machine.gatelog(args)).status;

const filesHolding = (folder: string, text: string) =>
  readdirSync(folder)
    .filter((name) => statSync(join(folder, name)).isFile())
    .filter((name) => readFileSync(join(folder, name)).includes(text));

describe('export and verify FILE', () => {
  test('a session goes to a stranger, who checks it without a home', async () => {
    const { machine, one, two, key } = await recorded();
    await machine.json('export', '--session', one.id.slice(0, 8), '-o', 'one.json');
    const text = machine.read('one.json');
    for (const absent of [two.id, 'notes-of-one', '"salts"']) expect(text).not.toContain(absent);

    const stranger = newMachine();
    stranger.write('one.json', `\uFEFF${JSON.stringify(JSON.parse(text), null, '\t').replaceAll('\n', '\r\n')}`);
    const [found] = await stranger.json('verify', 'one.json', '--key', key);
    expect(found).toMatchObject({ ok: true, signer: 'pinned', records: 3, scope: { session: one.id } });
    expect((await stranger.gatelog(['verify', 'one.json'])).stdout).toContain('The signer is unknown');
    stranger.write('edited.json', text.replace('Bash', 'Read'));
    stranger.write('wide.json', Buffer.from(`\uFEFF${text}`, 'utf16le'));
    expect(await statusOf(stranger, 'verify', 'edited.json')).toBe(1);
    expect((await stranger.gatelog(['verify', 'wide.json'])).stdout).toContain('not UTF-8');
    expect(await statusOf(stranger, 'verify', 'absent.json')).toBe(2);
    expect(existsSync(stranger.gatelogHome)).toBe(false);
  });

  test('one salt proves one prompt, and nothing else', async () => {
    const { machine, one } = await recorded();
    await machine.json('export', '--session', one.id, '--salts', 'prompt', '-o', 'one.json');
    const [prompt, request] = await machine.records('--session', one.id);
    machine.write('prompt.txt', 'First line\r\nsecond line\r\n');
    machine.write('input.json', { command: 'cat notes-of-one.txt' });
    const [found] = await machine.json('verify', 'one.json', '--content', 'prompt.txt');
    expect(found.opened).toMatchObject([{ seq: prompt.seq, field: 'prompt' }]);
    expect(await statusOf(machine, 'verify', 'one.json', '--content', 'input.json')).toBe(1);
    const [local] = await machine.json('verify', '--record', String(request.seq), '--content', 'input.json');
    expect(local.opened).toMatchObject([{ seq: request.seq, field: 'input' }]);
  });

  test('a request that cannot be met leaves no file', async () => {
    const { machine } = await recorded();
    for (const args of [
      ['--session', 'none'],
      ['--record', '999'],
      ['--format', 'csv', '--salts'],
    ]) {
      expect(await statusOf(machine, 'export', '-o', 'out', ...args)).toBe(2);
    }
    expect(await statusOf(machine, 'export', '-o', join(machine.gatelogHome, 'ledger.db'))).toBe(2);
    expect(readdirSync(machine.project)).toEqual(['.git']);
  });
});

describe('anchors', () => {
  test('a file and a git remote both show a log that was put back', async () => {
    const { machine, one } = await recorded();
    const [remote, file] = [join(machine.root, 'remote.git'), join(machine.root, 'anchors.txt')];
    machine.git('init', '--quiet', '--bare', remote);
    machine.git('remote', 'add', 'origin', remote);
    await machine.json('anchor', '--file', file, '--git', 'origin');
    await machine.gatelog(['stop']);
    const backup = ['ledger.db', 'checkpoint'].map((name) => [name, readFileSync(join(machine.gatelogHome, name))]);
    await machine.hook(one.prompt('Later'));
    const [{ size }] = await machine.json('anchor', '--file', file, '--git', 'origin');
    expect((await machine.gatelog(['verify'])).stdout).toContain(`anchored through record ${size - 1}:`);
    expect(machine.git('-C', remote, 'log', '--all', '--format=%s').split('\n')).toHaveLength(2);
    expect(machine.git('for-each-ref', '--format=%(refname)')).toBe('refs/heads/main');

    await machine.hook(one.prompt('Later still'));
    await machine.json('export', '--session', one.id, '-o', 'one.json');
    expect(await machine.json('verify', 'one.json', '--anchor-git', remote)).toMatchObject([{ anchored: size }]);

    await machine.gatelog(['stop']);
    for (const name of ['ledger.db-wal', 'ledger.db-shm']) rmSync(join(machine.gatelogHome, name), { force: true });
    for (const [name, bytes] of backup) machine.write(`~/.gatelog/${name}`, bytes);
    for (const args of [[], ['--anchor', file], ['--anchor-git', 'origin']]) {
      expect(await statusOf(machine, 'verify', ...args)).toBe(1);
    }
  });

  test("a session's end sends one where the person says, and not where an untrusted repository does", async () => {
    const { machine, one, two } = await recorded();
    const [ours, theirs] = [join(machine.root, 'ours.txt'), join(machine.root, 'theirs.git')];
    machine.git('init', '--quiet', '--bare', theirs);
    machine.projectPolicy(`[anchor]\ngit = "${theirs}"\n`);
    await machine.hook(two.end());
    expect(await statusOf(machine, 'anchor')).toBe(2);
    machine.policy(`[anchor]\nfile = "${ours}"\n`);
    await machine.hook(one.end());
    await until('the anchor', () => existsSync(join(machine.gatelogHome, 'anchors')));
    const [found] = await machine.json('verify');
    expect(found.anchored).toBe(found.records);
    expect(machine.git('-C', theirs, 'for-each-ref')).toBe('');
  });

  test('a file with other content is left alone, and a destination out of reach is told of', async () => {
    const { machine } = await recorded();
    machine.write('notes.txt', 'Mine.\n');
    expect(await statusOf(machine, 'anchor', '--file', 'notes.txt')).toBe(2);
    expect(machine.read('notes.txt')).toBe('Mine.\n');
    await machine.json('anchor', '--file', 'kept.txt');
    rmSync(machine.path('kept.txt'));
    expect(await machine.json('verify')).toMatchObject([
      { ok: true, anchored: 0, notes: [expect.stringContaining('kept.txt')] },
    ]);
  });
});

test('after two rotations the first key still leads to the log, its bundles and its old anchors', async () => {
  const { machine, one, key } = await recorded();
  await machine.json('anchor', '--file', 'anchors.txt');
  const { privateKey } = JSON.parse(machine.read('~/.gatelog/key.json'));
  expect(await statusOf(machine, 'rotate')).toBe(2);
  await machine.json('rotate', '--yes');
  await machine.hook(one.prompt('Between'));
  const [{ to }] = await machine.json('rotate', '--yes');
  await machine.json('export', '--session', one.id, '-o', 'one.json');
  for (const args of [[], ['one.json']]) {
    for (const pinned of [key, to]) {
      const [found] = await machine.json('verify', ...args, '--key', pinned, '--anchor', 'anchors.txt');
      expect(found).toMatchObject({ ok: true, key: to });
      expect(found.anchored).toBeGreaterThan(0);
    }
  }
  expect(filesHolding(machine.gatelogHome, privateKey)).toEqual([]);
});

describe('prune', () => {
  test('erases a session from every file under a running daemon, and says which records', async () => {
    const { machine, one, two, key } = await recorded();
    const doomed = (await machine.records('--session', two.id)).map(({ seq }) => seq);
    expect(filesHolding(machine.gatelogHome, 'marker-of-two')).not.toEqual([]);
    expect(await statusOf(machine, 'prune', '--session', two.id, '--records')).toBe(2);
    await machine.json('prune', '--session', two.id, '--records', '--yes');
    for (const text of ['marker-of-two', two.id]) expect(filesHolding(machine.gatelogHome, text)).toEqual([]);

    const [sealed] = await machine.records('--type', 'prune');
    const covered = sealed.ranges.flatMap(([first, last]) =>
      Array.from({ length: last - first + 1 }, (_, at) => first + at),
    );
    expect(covered).toEqual(doomed);
    await machine.hook(one.prompt('On we go'));
    await machine.json('export', '-o', 'all.json');
    for (const args of [[], ['all.json']]) {
      expect(await machine.json('verify', ...args, '--key', key)).toMatchObject([{ ok: true, pruned: doomed.length }]);
    }

    await machine.gatelog(['stop']);
    const db = new Sqlite(join(machine.gatelogHome, 'ledger.db'), { waitMs: 1000 });
    db.run("UPDATE records SET body = NULL, time = NULL, type = NULL, session = NULL WHERE type = 'prompt.submitted'");
    db.close();
    expect(await machine.gatelog(['verify'])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('lost its body'),
    });
  });

  test("with a person's passphrase, erases details and review notes and keeps the records", async () => {
    const { machine } = await recorded();
    const phrase = `correct horse${ENTER}`;
    await onTerminal(
      machine,
      ['passphrase'],
      [
        [/Choose/, phrase],
        [/Repeat/, phrase],
      ],
    );
    const db = new Sqlite(join(machine.gatelogHome, 'ledger.db'), { waitMs: 1000 });
    expect(db.run("UPDATE reviews SET note = 'a private note'")).toBe(1);
    db.close();
    const before = await machine.records();
    const screen = await onTerminal(
      machine,
      ['prune', '--before', '2999-01-01'],
      [
        [/for good/, 'y'],
        [/Passphrase/, phrase],
      ],
    );
    expect(screen.status).toBe(0);
    for (const text of ['a private note', 'notes-of-one', machine.project]) {
      expect(filesHolding(machine.gatelogHome, text), text).toEqual([]);
    }
    expect((await machine.records()).slice(0, -1)).toEqual(before.map(({ details: _, ...body }) => body));
    expect(await machine.json('verify')).toMatchObject([{ ok: true, pruned: 0 }]);
  });
});
