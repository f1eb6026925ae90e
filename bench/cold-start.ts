// Whole runs of a fresh process, beside cc-safety-net's hook.
import { startDaemon } from '../test/support/daemon.ts';
import { Machine } from '../test/support/machine.ts';
import { hostProgram } from '../test/support/paths.ts';
import { outputOf } from '../test/support/process.ts';
import { median, timeEach } from './statistics.ts';
import { printTable } from './table.ts';
import { callEvents } from './workload.ts';

const WARM_UP = 3;
const ROUNDS = 40;

export async function bench(): Promise<boolean> {
  const machine = new Machine();
  try {
    await machine.init();
    // With a daemon running, the hook starts none, which would compete for the processor.
    await startDaemon(machine);
    const session = machine.session();
    const hook = (event: string) => [machine.cli, 'hook', 'claude-code', '--event', event];
    const runs: { name: string; args: string[]; event?: 0 | 1; times: number[] }[] = [
      { name: 'cc-safety-net', args: [hostProgram('cc-safety-net'), 'hook', '--coding-cli'], event: 0, times: [] },
      { name: 'Node, doing nothing', args: ['-e', ''], times: [] },
      { name: 'gatelog hook, a Pre event', args: hook('PreToolUse'), event: 0, times: [] },
      { name: 'gatelog hook, a Post event with 4 KB', args: hook('PostToolUse'), event: 1, times: [] },
      { name: 'gatelog status', args: [machine.cli, 'status'], times: [] },
    ];
    for (let round = 0; round < WARM_UP + ROUNDS; round++) {
      const events = callEvents(session, round);
      for (const { name, args, event, times } of runs) {
        const input = event === undefined ? '' : JSON.stringify(events[event]);
        const taken = await timeEach(1, async () =>
          outputOf(await machine.run(process.execPath, args, { input }), name),
        );
        if (round >= WARM_UP) times.push(...taken);
      }
    }
    const ratios = runs.map(({ times }) => median(times) / median(runs[0]?.times ?? []));
    printTable(
      ['Run', 'median ms', 'ratio'],
      runs.map(({ name, times }, at) => [name, median(times), ratios[at] ?? 0]),
    );
    return ratios.every((ratio) => ratio <= 1);
  } finally {
    await machine.dispose();
  }
}
