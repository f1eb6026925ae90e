import { createHash } from 'node:crypto';
import { chmodSync, symlinkSync } from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import { lookAt } from '../../../test/support/read-back.ts';
import { newMachine } from '../../../test/support/test-machine.ts';

describe('a command', () => {
  it('gets a value as one argument and as a variable, and none of the caller’s environment', async () => {
    const machine = newMachine();
    vi.stubEnv('STEERING', 'yes');
    const v = 'a b; touch marker $(touch marker)';
    const run = [
      'sh',
      '-c',
      'printf "[%s][%s][%s][%s]" "$1" "$GATELOG_PARAM_V" "$GATELOG_CREDENTIAL" "$STEERING"',
      'sh',
      '{v}',
    ];
    const command = { run, credential: 'c', contains: '[{v}][{v}][s][]' };
    expect((await lookAt({ command }, { v }, { folder: machine.project, secret: 's' })).is).toBe('met');
    expect(machine.has('marker')).toBe(false);
  });

  it.each(['-rf', '--help', '@list', '../x', 'a/../../x', '/x', '~/x'])('refuses the value %s', (v) => {
    expect(() => lookAt({ command: { run: ['echo', '{v}'] } }, { v })).toThrow(/The parameter v cannot/);
  });

  it.each([
    ['exit 1', {}, 'unmet'],
    ['exit 1', { exit: [0, 1] }, 'met'],
    ['exit 3', { outage: 3 }, 'unseen'],
    ['echo "Unable to connect to the server" >&2; exit 1', { exit: 1 }, 'unseen'],
    ['no-such-program-here', {}, 'barred'],
    ['head -c 5000000 /dev/zero', {}, 'barred'],
    ['echo \'{"a": 2}\'', { json: { a: 2 } }, 'met'],
  ])('takes `%s` against %j as %s', async (script, expected, is) => {
    expect((await lookAt({ command: { run: ['sh', '-c', script], ...expected } })).is).toBe(is);
  });

  it('does not run under airgap if it would use the network', async () => {
    const machine = newMachine();
    chmodSync(machine.write('curl', '#!/bin/sh\ntouch marker\n'), 0o755);
    const look = (run: string[]) => lookAt({ command: { run } }, {}, { folder: machine.project, airgap: true });
    expect([(await look(['./curl', 'https://service.invalid/'])).is, (await look(['true'])).is]).toEqual([
      'barred',
      'met',
    ]);
    expect(machine.has('marker')).toBe(false);
  });
});

it('reads a file back, and only inside the folder that the contract names', async () => {
  const machine = newMachine();
  const text = '\ufeff{\r\n"version": "2"\r\n}';
  machine.write('out/a.json', text);
  symlinkSync(machine.write('private.json', text), machine.path('out/link.json'));
  const look = async (name: string, expected = {}) =>
    (await lookAt({ file: { path: 'out/{name}.json', ...expected } }, { name }, { folder: machine.project })).is;
  const sha256 = createHash('sha256').update(text).digest('hex');
  expect(await look('a', { json: { version: '2' }, contains: '{\n"version"', sha256 })).toBe('met');
  expect([await look('a', { sha256: '0'.repeat(64) }), await look('a', { exists: false }), await look('b')]).toEqual([
    'unmet',
    'unmet',
    'unmet',
  ]);
  expect([await look('b', { exists: false }), await look('link')]).toEqual(['met', 'barred']);
  await expect(look('../private')).rejects.toThrow(/lead out/);
});

it('reads a branch or a tag back, here and on a remote', async () => {
  const machine = newMachine();
  const first = machine.git('rev-parse', 'HEAD');
  machine.git('init', '--quiet', '--bare', '../remote.git');
  machine.git('remote', 'add', 'origin', '../remote.git');
  machine.git('remote', 'add', 'down', '../nowhere.git');
  machine.git('tag', '--annotate', '--message=One', 'v1');
  machine.git('push', '--quiet', 'origin', 'main', 'v1');
  machine.git('commit', '--quiet', '--allow-empty', '--message=Next');
  const second = machine.git('rev-parse', 'HEAD');
  const look = async (git: object, ref = 'main') =>
    (await lookAt({ git: { ref: '{ref}', ...git } }, { ref }, { folder: machine.project })).is;
  expect([await look({ commit: first }), await look({ commit: second.slice(0, 8) }), await look({}, 'v2')]).toEqual([
    'met',
    'met',
    'unmet',
  ]);
  expect([
    await look({ remote: 'origin', commit: first }, 'v1'),
    await look({ remote: 'origin', commit: second }),
  ]).toEqual(['met', 'unmet']);
  expect(await look({ remote: 'down', exists: false })).toBe('unseen');
  for (const ref of ['--all', 'main~1', 'main@{1}']) await expect(look({}, ref)).rejects.toThrow(/must come to/);
});
