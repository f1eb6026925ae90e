// Installs the package as users get it, outside the checkout, and has each install guard a call.
// It needs the registry, so `.ci/run` runs it and `npm test` does not.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Machine } from './support/machine.ts';
import { CHECKOUT } from './support/paths.ts';
import { boundary } from './support/policies.ts';
import { outputOf } from './support/process.ts';

/** npm alone keeps the caller's environment, which says where the registry is. */
function npm(cwd: string, ...args: string[]): void {
  execFileSync('npm', [...args, '--loglevel=error'], { cwd, stdio: ['ignore', 'ignore', 'inherit'] });
}

const sources: Record<string, (machine: Machine) => string> = {
  'npm pack'({ root }) {
    npm(CHECKOUT, 'pack', '--pack-destination', root);
    return join(root, readdirSync(root).find((name) => name.endsWith('.tgz')) ?? 'no tarball');
  },
  'a git URL': () => `git+${pathToFileURL(CHECKOUT).href.replace(/\/$/, '')}`,
};

async function checkInstall(machine: Machine, source: string): Promise<void> {
  const folder = machine.path('~/tools');
  machine.write('~/tools/package.json', { private: true });
  npm(folder, 'install', source);
  const gatelog = join(folder, 'node_modules/.bin/gatelog');
  outputOf(await machine.run(gatelog, ['init', '--yes']), 'gatelog init');
  machine.policy(boundary('No markers', 'wall', { commands: ['touch marker'] }));

  const session = machine.session();
  assert.equal((await machine.hook(session.bash('ls'))).decision, undefined);
  assert.equal((await machine.hook(session.bash('touch marker'))).decision, 'deny');
  assert.match(outputOf(await machine.run(gatelog, ['log']), 'gatelog log'), /No markers/);
  outputOf(await machine.run(gatelog, ['verify']), 'gatelog verify');

  const program = "import { check } from 'gatelog'; console.log((await check('touch marker')).decision)";
  const library = await machine.run(process.execPath, ['--input-type=module', '--eval', program], { cwd: folder });
  assert.equal(outputOf(library, 'the library'), 'wall\n');

  outputOf(await machine.run(gatelog, ['stop']), 'gatelog stop');
  rmSync(folder, { recursive: true });
  assert.match((await machine.hook(session.bash('touch marker'))).reason ?? '', /No markers/);
}

for (const [name, sourceFor] of Object.entries(sources)) {
  const machine = new Machine();
  try {
    await checkInstall(machine, sourceFor(machine));
    console.log(`Installed from ${name}, it guards and seals calls, and goes on once the package is deleted.`);
  } finally {
    await machine.dispose();
  }
}
