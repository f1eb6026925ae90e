// `npm run faults -- COUNT [KIND]`: the fault suite, for as long as asked.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { CHECKOUT } from '../support/paths.ts';

const [count = '1000', kind = ''] = process.argv.slice(2);
if (!/^[1-9]\d*$/.test(count)) {
  console.error('Usage: npm run faults -- COUNT [KIND], such as: npm run faults -- 50 kill');
  process.exit(2);
}
const args = [join(CHECKOUT, 'node_modules/vitest/vitest.mjs'), 'run', 'test/faults'];
const env = { ...process.env, FAULT_COUNT: count, FAULT_KIND: kind };
process.exitCode = spawnSync(process.execPath, args, { cwd: CHECKOUT, env, stdio: 'inherit' }).status ?? 1;
