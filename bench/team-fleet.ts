import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { newId, newSecret } from '../src/team/ids.ts';
import { hashOfKey } from '../src/team/protocol.ts';
import { SimulatedLog } from '../test/support/simulated-log.ts';
import type { Team } from '../test/support/team.ts';

const AT_ONCE = 4;

/** For one request, on average. */
export type Rate = { wallMs: number; serverMs: number };

type Device = { key: string; log: SimulatedLog };

/** Simulated devices that take turns. Each request is made ready before the clock starts, and has its own connection. */
export class Fleet {
  records = 0;
  private turn = 0;

  private constructor(
    private readonly url: string,
    private readonly devices: Device[],
  ) {}

  static async enrol({ server, workspace }: Team, size: number): Promise<Fleet> {
    const keys = Array.from({ length: size }, newSecret);
    const viewer = { workspace: workspace.id, role: 'viewer', guards: '[]', joined: Date.now() } as const;
    const members = keys.map((_, at) => ({ ...viewer, id: newId('u'), email: `developer${at}@example.com` }));
    const unused = { workspace: workspace.id, created: Date.now(), day: 0, used: 0 };
    const rows = keys.map((key, at) => ({
      ...unused,
      id: newId('k'),
      name: `laptop ${at}`,
      hash: hashOfKey(key),
      member: members[at]?.id,
    }));
    await server.store.transact(async (tx) => {
      await tx.insertAll('members', members);
      await tx.insertAll('keys', rows);
    });
    return new Fleet(
      server.url,
      keys.map((key) => ({ key, log: new SimulatedLog(key) })),
    );
  }

  get size(): number {
    return this.devices.length;
  }

  send(batches: number, each: number): Promise<Rate> {
    this.records += batches * each;
    return this.time('/me/records', batches, /"cosigned"/, ({ log }) => {
      const from = log.tree.size;
      const batch = log.add(each).batch(from);
      log.forget();
      return batch;
    });
  }

  checkIn(times: number): Promise<Rate> {
    return this.time('/me/check-in', times, /"renewal"/, () => ({ version: 1, issued: Date.now() }));
  }

  private async serverMs(): Promise<number> {
    return (
      1000 *
      Number(
        /^process_cpu_seconds_total (.*)$/m.exec(
          await (await fetch(`${this.url}/metrics`, { headers: { connection: 'close' } })).text(),
        )?.[1],
      )
    );
  }

  private post(path: string, key: string, body: Buffer): Promise<string> {
    const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };
    return new Promise((resolve, reject) => {
      const sending = request(`${this.url}/api/v1${path}`, { method: 'POST', headers, agent: false }, (response) =>
        resolve(text(response)),
      );
      sending.on('error', reject).end(body);
    });
  }

  private async time(
    path: string,
    count: number,
    expected: RegExp,
    bodyFor: (device: Device) => object,
  ): Promise<Rate> {
    const waiting = Array.from({ length: count }, () => {
      const device = this.devices[this.turn++ % this.size] as Device;
      return { key: device.key, body: Buffer.from(JSON.stringify(bodyFor(device))) };
    }).values();
    const [used, started] = [await this.serverMs(), performance.now()];
    const senders = Array.from({ length: AT_ONCE }, async () => {
      for (const { key, body } of waiting) {
        const answer = await this.post(path, key, body);
        if (!expected.test(answer)) throw new Error(`The server answered ${answer}`);
      }
    });
    await Promise.all(senders);
    return { wallMs: (performance.now() - started) / count, serverMs: ((await this.serverMs()) - used) / count };
  }
}
