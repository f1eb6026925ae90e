// What an earlier Gatelog wrote, every later one must open.
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { expectGuarding } from './support/expectations.ts';
import { FIXTURES } from './support/paths.ts';
import { newMachine } from './support/test-machine.ts';

const FORMATS = join(FIXTURES, 'formats');

describe.each(readdirSync(FORMATS).filter((name) => /^v\d+$/.test(name)))('the files of format %s', (version) => {
  const fixture = (name: string): string => join(FORMATS, version, name);
  const size = Number(readFileSync(fixture('checkpoint'), 'utf8').split('\n')[1]);
  const anchored = Number(readFileSync(fixture('anchors.txt'), 'utf8').split('\n')[1]);

  it('give a log that verifies, reads and grows, under a policy that still decides', async () => {
    const machine = newMachine();
    for (const name of ['ledger.db', 'key.json', 'checkpoint', 'policy.toml'])
      cpSync(fixture(name), join(machine.gatelogHome, name));
    const asItWas = { ok: true, records: size, signed: size, anchored, pruned: 9 };
    expect(await machine.json('verify', '--anchor', fixture('anchors.txt'))).toMatchObject([asItWas]);
    expect(await machine.records('--session', 'recorded', '--type', 'tool.requested')).toMatchObject([
      { decision: 'pass', details: { cwd: '/home/dev/project' } },
      { decision: 'wall', details: { command: 'touch walled' } },
      { decision: 'hold' },
    ]);
    expect(await machine.json('reviews')).toMatchObject([{ status: 'open', guard: 'release' }]);

    await machine.init();
    await expectGuarding(machine);
    expect(await machine.json('status')).toMatchObject([{ policy: { boundaries: 2, errors: [] } }]);
    await machine.gatelog(['stop']);
    const [grown] = await machine.json('verify', '--anchor', fixture('checkpoint'));
    expect(grown).toMatchObject({ ok: true, anchored: size, signed: grown.records });
    expect(grown.records).toBeGreaterThan(size);
  });

  it('give a bundle and a receipt that verify, and open what was sealed', async () => {
    const machine = newMachine();
    const flags = ['--anchor', fixture('anchors.txt'), '--content', machine.write('prompt.txt', 'List the files.')];
    const [bundle] = await machine.json('verify', fixture('bundle.json'), ...flags);
    expect(bundle).toMatchObject({ ok: true, anchored, opened: [{ field: 'prompt' }] });
    expect(await machine.json('verify', fixture('receipt.json'), '--key', bundle.key)).toMatchObject([{ ok: true }]);
  });
});
