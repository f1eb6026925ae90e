import type { Machine } from './machine.ts';
import { until } from './until.ts';

/** Sends an event, which starts the daemon, and gives its process id once it serves. */
export async function startDaemon(machine: Machine): Promise<number> {
  await machine.hook(machine.session('warm-up').start());
  return until('the daemon', () => machine.daemonPid());
}

/** The two ways that an event can reach the engine. Call one just before the event. */
export const ROUTES: [string, (machine: Machine) => Promise<unknown>][] = [
  ['through the daemon', startDaemon],
  ['in-process', (machine) => machine.gatelog(['stop'])],
];
