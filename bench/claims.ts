import { Machine } from '../test/support/machine.ts';
import { fillRepository } from './large-repository.ts';
import { median, percentile, timeEach } from './statistics.ts';
import { printTable } from './table.ts';

const RUNS = 21;
const TARGET_MS = 150;
const REPLY = 'Fixed the parser and committed it. All 120 tests pass, lint is clean and there are no type errors.';

/** Through the installed hook, in a repository of 50,000 files of which 20 are edited. */
export async function bench(): Promise<boolean> {
  const machine = new Machine();
  try {
    await fillRepository(machine);
    await machine.init();
    const session = machine.session();
    const call = async (command: string, output: string): Promise<unknown> =>
      machine.hook(session.result(session.bash(command), output));
    await machine.hook(session.prompt('Fix the parser.'));
    machine.write('src/part-0/0.ts', 'export default -1;\n');
    await call('git commit -am Fix', machine.git('commit', '--all', '--message=Fix'));
    for (let file = 0; file < 20; file++) machine.write(`src/part-1/${file}.ts`, 'export default -1;\n');
    await call('npx eslint . && npx tsc --noEmit', '');

    const status = await timeEach(RUNS, () => machine.git('status', '--porcelain'));
    const plain = await timeEach(RUNS, () => call('ls', 'src'));
    const afterRun = await timeEach(RUNS, () => call('npx vitest run', 'Tests  120 passed (120)'));
    const stop = await timeEach(RUNS, () => machine.hook(session.stop(REPLY)));
    const verdicts = (await machine.records())
      .filter(({ type }) => type === 'claim.judged')
      .map(({ verdict }) => verdict);
    if (verdicts.filter((verdict) => verdict === 'verified').length !== 4 * RUNS)
      throw new Error(`Not all verified: ${verdicts}`);

    const rows = {
      'git status alone': status,
      'hook after ls': plain,
      'hook after a test run': afterRun,
      'Stop with four claims': stop,
    };
    printTable(
      ['50,000 files', 'median ms', 'p90 ms', '× git status'],
      Object.entries(rows).map(([name, times]) => [
        name,
        median(times),
        percentile(times, 90),
        median(times) / median(status),
      ]),
    );
    return Math.max(median(afterRun), median(stop)) < TARGET_MS;
  } finally {
    await machine.dispose();
  }
}
