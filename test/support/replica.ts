import type { Machine } from './machine.ts';
import type { Running } from './process.ts';
import { until } from './until.ts';

export type Replica = Running & { url: string };

/** `gatelog serve` in a process of its own, which ends with the machine. */
export async function startReplica(
  machine: Machine,
  database: string,
  flags: string[] = [],
  timeoutMs = 200_000,
): Promise<Replica> {
  const running = machine.start(
    process.execPath,
    [machine.cli, 'serve', '--port', '0', '--database', database, ...flags],
    { timeoutMs },
  );
  const [, scheme, address] = await until('the server', () => {
    if (running.child.exitCode !== null) throw new Error(`The server ended: ${running.output.stderr}`);
    return /serves (https?):.* listening on (\S+)\n/.exec(running.output.stdout);
  });
  return { ...running, url: `${scheme}://${address}` };
}
