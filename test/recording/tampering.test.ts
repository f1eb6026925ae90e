import { copyFileSync, rmSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { leafHash } from '../../src/proof/merkle.ts';
import { startDaemon } from '../support/daemon.ts';
import { withDatabase } from '../support/database.ts';
import { expectVerified } from '../support/expectations.ts';
import type { Machine } from '../support/machine.ts';
import { WALL } from '../support/policies.ts';
import { outputOf } from '../support/process.ts';
import { connectedMachine } from '../support/test-machine.ts';

const LEDGER = '~/.gatelog/ledger.db';

async function work(machine: Machine, ...commands: string[]): Promise<void> {
  const session = machine.session();
  await machine.hooks(...commands.map((command) => session.bash(command)));
  await machine.gatelog(['stop']);
}

/** A signed log in which record `seq` is a call that a wall stopped, with records before and after it. */
async function honestLog(): Promise<{ machine: Machine; seq: number }> {
  const machine = await connectedMachine(WALL);
  await work(machine, 'ls', 'touch walled', 'pwd', 'date');
  return { machine, seq: (await machine.records()).findIndex(({ decision }) => decision === 'wall') };
}

async function faultOf(machine: Machine, ...flags: string[]): Promise<{ seq?: number; message: string }> {
  const { status, stdout, stderr } = await machine.gatelog(['verify', '--json', ...flags]);
  expect(status, stdout + stderr).toBe(1);
  return JSON.parse(stdout).fault;
}

const sql = (machine: Machine, statements: string) => withDatabase(machine, (db) => db.exec(statements));

describe('verify names the first bad record', () => {
  it.each([
    ['an edited record', `UPDATE records SET body = replace(body, '"wall"', '"pass"') WHERE seq = $N`],
    ['a deleted record', 'DELETE FROM records WHERE seq = $N'],
    ['an erased body', 'UPDATE records SET body = NULL WHERE seq = $N'],
    [
      'two records swapped',
      'UPDATE records SET seq = -1 WHERE seq = $N; UPDATE records SET seq = $N WHERE seq = $N + 1; UPDATE records SET seq = $N + 1 WHERE seq = -1',
    ],
    ['a cut tail', 'DELETE FROM records WHERE seq >= $N'],
    ['a record moved to another log', 'UPDATE records SET log = 2 WHERE seq = $N'],
    ['edited details', `UPDATE details SET facts = replace(facts, 'walled', 'other') WHERE seq = $N`],
    ...['time', 'type', 'session', 'tool', 'decision'].map((column) => [
      `an edited ${column} column`,
      `UPDATE records SET ${column} = 7 WHERE seq = $N`,
    ]),
  ])('after %s', async (_, statements) => {
    const { machine, seq } = await honestLog();
    sql(machine, statements.replaceAll('$N', String(seq)));
    expect((await faultOf(machine)).seq).toBe(seq);
    expect((await machine.gatelog(['verify'])).stdout).toContain(`Record ${seq} `);
  });
});

describe('verify catches', () => {
  it.each<[string, (machine: Machine) => unknown]>([
    ['an emptied table', (machine) => sql(machine, 'DELETE FROM records')],
    ['a dropped table', (machine) => sql(machine, 'DROP TABLE records')],
    ['an emptied file', (machine) => machine.write(LEDGER, '')],
    ['a deleted file', (machine) => rmSync(machine.path(LEDGER))],
    ['a file that is no database', (machine) => machine.write(LEDGER, 'text '.repeat(1000))],
    ['a deleted checkpoint', (machine) => rmSync(machine.path('~/.gatelog/checkpoint'))],
    [
      'an edited checkpoint',
      (m) => m.write('~/.gatelog/checkpoint', m.read('~/.gatelog/checkpoint').replace(/\n\d+\n/, '\n1\n')),
    ],
  ])('%s, also after more events', async (_, tamper) => {
    const { machine } = await honestLog();
    tamper(machine);
    await faultOf(machine);
    await work(machine, ...Array(8).fill('ls'));
    await faultOf(machine);
  });

  it('an edit whose hash and columns were mended too', async () => {
    const { machine, seq } = await honestLog();
    withDatabase(machine, (db) => {
      const body = db.prepare('SELECT body FROM records WHERE seq = ?').get(seq).body.replace('"wall"', '"pass"');
      db.prepare("UPDATE records SET body = ?, leaf = ?, decision = 'pass' WHERE seq = ?").run(
        body,
        leafHash(body),
        seq,
      );
    });
    expect((await faultOf(machine)).message).toMatch(/rewritten|do not match/);
  });

  it('an older database, also once it has grown past the checkpoint', async () => {
    const { machine } = await honestLog();
    const size = (await machine.records()).length;
    copyFileSync(machine.path(LEDGER), machine.path('~/older.db'));
    await work(machine, 'touch walled');
    copyFileSync(machine.path('~/older.db'), machine.path(LEDGER));
    expect((await faultOf(machine)).seq).toBe(size);
    await work(machine, 'ls', 'ls', 'ls');
    await faultOf(machine);
  });

  it("a rewrite by the key's holder, but only with an anchor, as it says", async () => {
    const { machine } = await honestLog();
    const files = [LEDGER, '~/.gatelog/checkpoint'].map((name) => machine.path(name));
    for (const file of files) copyFileSync(file, `${file}.saved`);
    await work(machine, 'touch walled');
    const anchor = machine.write('~/anchor', outputOf(await machine.gatelog(['checkpoint']), 'checkpoint'));
    await work(machine, 'ls');
    expect((await machine.gatelog(['verify', '--anchor', anchor])).status).toBe(0);

    for (const file of files) copyFileSync(`${file}.saved`, file);
    await work(machine, 'ls', 'ls');
    expect(await machine.gatelog(['verify'])).toMatchObject({ status: 0, stdout: expect.stringContaining('--anchor') });
    expect((await faultOf(machine, '--anchor', anchor)).message).toContain('anchor');
  });

  it("another log in this one's place, given this one's key", async () => {
    const [{ machine }, other] = [await honestLog(), await honestLog()];
    const key = String((await machine.json('status'))[0]?.key);
    expect((await machine.gatelog(['verify', '--key', key])).status).toBe(0);
    expect((await faultOf(other.machine, '--key', key)).message).toContain('not signed');
  });
});

describe('an honest log verifies', () => {
  it('when it is new', async () => expectVerified(await connectedMachine()));

  it('with its details erased', async () => {
    const { machine } = await honestLog();
    sql(machine, 'DELETE FROM details');
    await expectVerified(machine);
  });

  it('while events arrive, and straight after the daemon is killed', async () => {
    const machine = await connectedMachine();
    const pid = await startDaemon(machine);
    const session = machine.session();
    const events = machine.hooks(...Array.from({ length: 150 }, () => session.bash('ls')));
    await Promise.all([events, expectVerified(machine).then(() => expectVerified(machine))]);
    process.kill(pid, 'SIGKILL');
    await expectVerified(machine);
  });

  it('with any text in its ids and paths', async () => {
    const machine = await connectedMachine();
    for (const odd of ['\ud800', 'a\0b', '\u2028"\\', '007', '🌍'.repeat(150)]) {
      await machine.hook(
        machine.session(odd).request(odd, { odd }, { tool_use_id: odd, agent_id: odd, cwd: `/${odd}` }),
      );
    }
    expect((await machine.records()).filter(({ type }) => type === 'tool.requested')).toHaveLength(5);
    await expectVerified(machine);
  });
});
