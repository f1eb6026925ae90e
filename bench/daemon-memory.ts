// The real daemon's resident memory as events pass through its socket, and its CPU time when they stop. Linux only.
import { readFileSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { homeAt } from '../src/system/home.ts';
import { startDaemon } from '../test/support/daemon.ts';
import { Machine } from '../test/support/machine.ts';
import { DaemonClient } from './daemon-client.ts';
import { printTable } from './table.ts';
import { callEvents } from './workload.ts';

const SESSIONS = 1000;
/** With its start, its prompt, its stop and its end, a session has just over 200 events. */
const CALLS = 66;
const IDLE_MS = 5000;
const TARGETS = { megabytes: 120, growth: 1.1, bytesARecord: 1000 };

const megabytes = (pid: number): number =>
  Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024;

/** In clock ticks: fields 14 and 15 of the process's `stat`. */
function cpuTicks(pid: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(' ').slice(13, 15);
  return Number(user) + Number(system);
}

export async function bench(): Promise<boolean> {
  const machine = new Machine();
  const home = homeAt(machine.gatelogHome);
  const client = new DaemonClient(machine);
  try {
    await machine.init();
    const pid = await startDaemon(machine);
    const rows: [events: number, megabytes: number][] = [];
    for (let nth = 1, events = 0; nth <= SESSIONS; nth++) {
      const session = machine.session();
      const opening = [session.start(), session.prompt('Tidy up the handlers.')];
      const calls = Array.from({ length: CALLS }, (_, call) => callEvents(session, nth * CALLS + call));
      const payloads = [...opening, ...calls.flat(), session.stop(), session.end()];
      for (const payload of payloads) await client.deliver(payload);
      events += payloads.length;
      if (nth % (SESSIONS / 4) === 0) rows.push([events, megabytes(pid)]);
    }
    client.close();
    await sleep(4 * IDLE_MS);
    const before = cpuTicks(pid);
    await sleep(IDLE_MS);
    const idle = cpuTicks(pid) - before;
    const [{ records } = {}] = await machine.json('status');
    await machine.gatelog(['stop']);
    const bytesARecord = statSync(home.ledger).size / Number(records);
    printTable(['After events', 'resident MB'], rows);
    console.log(`Idle for ${IDLE_MS / 1000} s: ${idle} clock ticks of CPU.`);
    console.log(
      `The ledger, with the sessions' state: ${Math.round(bytesARecord)} bytes for each of ${records} records.`,
    );
    const [, half = 0, , last = 0] = rows.map(([, used]) => used);
    return (
      last < TARGETS.megabytes && last <= half * TARGETS.growth && idle <= 1 && bytesARecord <= TARGETS.bytesARecord
    );
  } finally {
    await machine.dispose();
  }
}
