import { DatabaseSync } from '@photostructure/sqlite';
import { expect, it } from 'vitest';
import type { Machine } from '../support/machine.ts';
import { GIVE_PASSPHRASE, setPassphrase } from '../support/person.ts';
import { onTerminal } from '../support/terminal.ts';
import { connectedMachine, newMachine } from '../support/test-machine.ts';
import { begin, openShop, verify } from './shop.ts';

const gate = async (machine: Machine, ...args: string[]) => (await machine.gatelog(['gate', ...args])).status;

it('stays shut until each operation is verified, or cancelled by a person', async () => {
  const shop = await openShop();
  const machine = await connectedMachine(shop.policy());
  const [id, dropped] = [await begin(machine, 'deployed', 'version=2'), await begin(machine, 'deployed', 'version=3')];
  const env = { GITHUB_STEP_SUMMARY: machine.write('~/summary.md', 'Earlier step.\n') };
  expect((await machine.gatelog(['gate'], { env })).status).toBe(1);
  expect(machine.read('~/summary.md')).toMatch(
    new RegExp(
      `^Earlier step.\n## Gatelog.*fails on 2 outcomes.*\\| fails \\| operation \\| deployed ${id} \\| open `,
      's',
    ),
  );
  expect((await machine.gatelog(['outcome', 'cancel', dropped])).status).toBe(2);
  await setPassphrase(machine);
  await onTerminal(machine, ['outcome', 'cancel', dropped], [GIVE_PASSPHRASE]);
  for (const [world, status] of [
    [{}, 1],
    [{ status: 503 }, 1],
    [{ status: 200, version: '2' }, 0],
  ] as const) {
    Object.assign(shop, world);
    await verify(machine, id);
    expect(await gate(machine)).toBe(status);
  }
});

it("takes each session's last word on a claim", async () => {
  const machine = await connectedMachine();
  const [proving, retracting] = [machine.session('proving'), machine.session('<b>|[x](y)')];
  for (const session of [proving, retracting]) {
    const run = session.bash('npx vitest run');
    await machine.hooks(
      run,
      session.failure(run, 'Exit code 1\n Tests  1 failed (1)'),
      session.stop('All tests pass.'),
    );
  }
  expect(await gate(machine, '--summary', 'summary.md')).toBe(1);
  expect(machine.read('summary.md')).not.toMatch(/<b>|\[x\]/);
  const run = proving.bash('npx vitest run');
  await machine.hooks(run, proving.result(run, ' Tests  1 passed (1)'), proving.stop('All tests pass.'));
  expect([
    await gate(machine),
    await gate(machine, '--session', 'prov'),
    await gate(machine, '--session', 'none'),
  ]).toEqual([1, 0, 2]);
  await machine.hook(retracting.stop('I was wrong: one test fails.'));
  expect(await machine.json('gate')).toMatchObject([
    { ok: true, outcomes: [{ status: 'verified' }, { status: 'retracted' }] },
  ]);
});

it('believes sealed records only, and cannot run without a log', async () => {
  expect(await gate(newMachine())).toBe(2);
  const machine = await connectedMachine((await openShop()).policy());
  await verify(machine, await begin(machine, 'deployed', 'version=2'));
  const db = new DatabaseSync(machine.path('~/.gatelog/ledger.db'));
  db.exec("UPDATE operations SET status = 'verified'");
  expect((await machine.gatelog(['gate'])).stdout).toContain('fails on 1 outcome');
  db.exec("UPDATE records SET body = replace(body, 'contradicted', 'verified')");
  db.close();
  expect(await machine.gatelog(['gate'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('does not verify'),
  });
});
