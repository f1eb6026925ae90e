import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { Machine } from './support/machine.ts';
import { CHECKOUT } from './support/paths.ts';
import { WALL } from './support/policies.ts';
import { outputOf } from './support/process.ts';
import { newMachine } from './support/test-machine.ts';

function withPackage(): Machine {
  const machine = newMachine();
  mkdirSync(machine.path('node_modules'));
  symlinkSync(CHECKOUT, machine.path('node_modules/gatelog'));
  return machine;
}

/** The value of an expression in a user's module. */
async function evaluate(machine: Machine, expression: string): Promise<unknown> {
  const imports = "import { check, createHooks, verifyBundle } from 'gatelog';";
  const file = machine.write('use.mjs', `${imports} console.log(JSON.stringify(${expression}));`);
  return JSON.parse(outputOf(await machine.run(process.execPath, [file]), expression));
}

const hook = (machine: Machine, command: string, options = ''): Promise<unknown> =>
  evaluate(
    machine,
    `await createHooks(${options}).PreToolUse[0].hooks[0](${JSON.stringify(machine.session('one').bash(command))})`,
  );

const DENIED = { hookSpecificOutput: { permissionDecision: 'deny' } };

describe('the library', () => {
  test('guards and seals with no init, checks a command, and verifies a bundle', async () => {
    const machine = withPackage();
    expect(await hook(machine, 'ls')).toEqual({});
    machine.policy(WALL);
    expect(await hook(machine, 'touch walled')).toMatchObject(DENIED);
    expect(await evaluate(machine, "await check('touch walled')")).toMatchObject({
      decision: 'wall',
      rules: [{ rule: 'No walled marker' }],
    });
    expect((await machine.records('--session', 'one')).map(({ decision }) => decision)).toEqual(['pass', 'wall']);

    await machine.json('export', '--session', 'one', '-o', 'one.json');
    const { key } = JSON.parse((await machine.gatelog(['status', '--json'])).stdout);
    const verify = (text: string) => evaluate(machine, `verifyBundle(${JSON.stringify(text)}, { keys: ['${key}'] })`);
    expect(await verify(machine.read('one.json'))).toMatchObject({ ok: true, signer: 'pinned' });
    expect(await verify(machine.read('one.json').replace('No walled', 'No wallet'))).toMatchObject({ ok: false });
  });

  test('refuses a call when it cannot run', async () => {
    const machine = withPackage();
    expect(await hook(machine, 'ls', `{ home: '${machine.write('a-file', '')}' }`)).toMatchObject(DENIED);
  });

  test('has types that accept right use and reject wrong use', async () => {
    const machine = withPackage();
    machine.write(
      'use.mts',
      "import { check } from 'gatelog';\n(await check('ls')).rules[0]?.reason;\nawait check(1);\n",
    );
    const flags = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2022', 'use.mts'];
    const { stdout } = await machine.run(join(CHECKOUT, 'node_modules/.bin/tsc'), flags);
    expect(stdout.trim().split('\n')).toEqual([expect.stringMatching(/^use\.mts\(3,.*TS2345/)]);
  });
});
