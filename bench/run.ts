// npm run bench [-- NAME...]
// A benchmark is a file here that exports `bench()`: it prints its figures, and returns false if it misses a target.
import { availableParallelism, cpus, loadavg, release, totalmem, type } from 'node:os';
import { chosenSuites, runSuites } from '../scripts/suites.ts';

const suites = chosenSuites<() => unknown>(import.meta.url, 'bench');
const memory = `${Math.round(totalmem() / 2 ** 30)} GB`;
console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, ${memory}; ${type()} ${release()}`);
console.log(`Node ${process.version}; load average ${loadavg()[0]?.toFixed(1)}`);
await runSuites(suites, (bench) => bench());
