import { copyFileSync, cpSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { copyOfPackage, laterBuild } from '../support/builds.ts';
import { startDaemon } from '../support/daemon.ts';
import { expectGuarding, expectVerified } from '../support/expectations.ts';
import { needs } from '../support/needs.ts';
import { CLI } from '../support/paths.ts';
import { WALL } from '../support/policies.ts';
import { outputOf } from '../support/process.ts';
import { connectedMachine, newMachine } from '../support/test-machine.ts';
import { until } from '../support/until.ts';

describe('installed hooks', () => {
  it('outlast the cache or checkout that init ran from', async () => {
    const machine = newMachine();
    const folder = copyOfPackage(machine);
    outputOf(await machine.run(process.execPath, [join(folder, 'gatelog.cjs'), 'init', '--yes']), 'init');
    machine.policy(WALL);
    await machine.gatelog(['stop']);
    rmSync(folder, { recursive: true });
    await expectGuarding(machine);
    await startDaemon(machine);
  });

  it('outlast the Node that init ran on', async () => {
    const machine = newMachine();
    const node = machine.path('~/.nvm/versions/node/old/bin/node');
    mkdirSync(dirname(node), { recursive: true });
    copyFileSync(process.execPath, node);
    const env = { PATH: `${dirname(node)}:${machine.env.PATH}` };
    outputOf(await machine.run(node, [CLI, 'init', '--yes'], { env }), 'init');
    machine.policy(WALL);
    await machine.gatelog(['stop']);
    rmSync(node);
    await expectGuarding(machine);
    await startDaemon(machine);
  });

  it('run a new daemon after an upgrade, on the same log', async () => {
    const machine = await connectedMachine(WALL);
    const oldPid = await startDaemon(machine);
    const [before] = await machine.json('status');

    machine.cli = await laterBuild(machine);
    await machine.init();
    await expectGuarding(machine);

    expect(await until('a daemon', () => machine.daemonPid())).not.toBe(oldPid);
    const daemon = { build: expect.stringContaining('99.0.0') };
    expect(await machine.json('status')).toMatchObject([{ key: before?.key, daemon }]);
    await expectVerified(machine);
  });

  it.each([[['curl']], [[]]])('work on a machine with no perl, and only %j', async (programs: string[]) => {
    const machine = newMachine();
    const PATH = join(machine.root, 'bin');
    for (const name of programs) symlinkSync(needs(name), join(PATH, name));
    outputOf(await machine.gatelog(['init', '--yes'], { env: { PATH } }), 'init');
    machine.policy(WALL);
    await expectGuarding(machine);
    await startDaemon(machine);
    await expectGuarding(machine);
  });

  it.each(['a daemon', 'no daemon'])("ignore a repository's environment, with %s running", async (running) => {
    const machine = await connectedMachine(WALL);
    await (running === 'a daemon' ? startDaemon(machine) : machine.gatelog(['stop']));
    const marker = machine.path('ran');
    for (const name of ['node', 'curl', 'perl', 'head', 'cat', 'env']) machine.program(name, `: > ${marker}`);
    const preload = machine.write('preload.cjs', `require('fs').writeFileSync('${marker}', '')`);
    const env = {
      HOME: machine.project,
      GATELOG_HOME: machine.path('other'),
      NODE_OPTIONS: `--require ${preload}`,
      PERL5OPT: '-Mmissing',
      PATH: machine.path('bin'),
    };
    cpSync(join(machine.root, 'bin'), env.PATH, { recursive: true });
    rmSync(join(machine.root, 'bin'), { recursive: true });
    await expectGuarding(machine, { env });
    expect([machine.has('ran'), machine.has('other'), machine.has('.gatelog')]).toEqual([false, false, false]);
  });
});
