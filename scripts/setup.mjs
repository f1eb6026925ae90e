// Makes a fresh clone ready to run: installs what is missing or out of date, then builds.
// With --hosts it also installs the real hosts that tests and benchmarks drive.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function install(folder, flags) {
  if (modified(join(folder, 'node_modules/.package-lock.json')) >= modified(join(folder, 'package-lock.json'))) return;
  execSync(`npm ci --include=dev ${flags}`, { cwd: folder, stdio: 'inherit' });
}

install('.', '--ignore-scripts');
if (process.argv.includes('--hosts')) {
  try {
    install('test/hosts', '');
  } catch (error) {
    if (process.env.CI) throw error;
    console.error('The hosts could not be installed, so the tests that need them will be skipped.');
  }
}
await import('./build.mjs');
