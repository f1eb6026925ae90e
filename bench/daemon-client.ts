import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { homeAt } from '../src/system/home.ts';
import type { Machine } from '../test/support/machine.ts';
import type { Payload } from '../test/support/payloads.ts';

/** Hands events to a machine's running daemon as the relay does, without a process for each. */
export class DaemonClient {
  private readonly agent = new Agent({ keepAlive: true, timeout: 2000 });

  constructor(private readonly machine: Machine) {}

  /** Gives the milliseconds that the daemon says it took, from the event's bytes to its reply. */
  async deliver(payload: Payload): Promise<number> {
    const sent = request({
      agent: this.agent,
      socketPath: homeAt(this.machine.gatelogHome).socket,
      method: 'POST',
      path: `/hook/claude-code/${payload.hook_event_name}`,
      headers: { 'gatelog-delivery': randomUUID() },
    });
    const [response] = await once(sent.end(JSON.stringify(payload)), 'response');
    if (response.statusCode !== 200) throw new Error(`The daemon answered ${response.statusCode}.`);
    await once(response.resume(), 'end');
    return Number(/dur=([\d.]+)/.exec(response.headers['server-timing'])?.[1]);
  }

  close(): void {
    this.agent.destroy();
  }
}
