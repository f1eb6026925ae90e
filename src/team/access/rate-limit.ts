import { GatelogError } from '../../event/error.ts';
import { raiseAlone } from '../alerts/problems.ts';
import type { Store } from '../store/store.ts';
import type { Device } from './keys.ts';

/** Counts each key's requests in the present minute, on this replica. A refusal costs the database nothing more. */
export class RateLimit {
  private minute = 0;
  private readonly counts = new Map<string, number>();

  constructor(private readonly store: Store) {}

  /** Each kind is counted apart, so that a backlog of records keeps neither a hold nor a policy waiting. */
  async spend(device: Device, kind: 'records' | 'holds' | 'answers' | 'policy' | 'outcomes'): Promise<void> {
    const minute = Math.floor(Date.now() / 60_000);
    if (minute !== this.minute) this.counts.clear();
    this.minute = minute;
    const [name, limit] = [`${device.key.id} ${kind}`, device.workspace.settings.requestsPerMinute];
    const made = (this.counts.get(name) ?? 0) + 1;
    this.counts.set(name, made);
    if (made <= limit) return;
    if (made === limit + 1) await raiseAlone(this.store, device, 'rate');
    throw new GatelogError(
      'too-many',
      `This key is past its limit of ${limit} requests a minute.`,
      'Nothing is lost. Try again in a minute.',
    );
  }
}
