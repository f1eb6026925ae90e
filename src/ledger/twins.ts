// One event can come through several installed hooks, such as the plugin's and the settings'. Whichever is first decides,
// so neither depends on the other being sound. The same payload on the same channel is a new event.
import { createHash } from 'node:crypto';
import type { Decision } from '../event/decision.ts';
import { cipher, type Delivery } from './deliveries.ts';
import type { Sqlite } from './sqlite.ts';

/** A host starts all hooks of an event together, but one may have to set the home up first. */
const TWIN_MS = 60 * 1000;
/** Of more identical events than this that wait for their twins, the oldest may be stored twice. */
const MAX_IDENTICAL = 100;

/** `first` is the key of the delivery that was decided, and `refusal` its enciphered reason. */
type Seen = { first: string; time: number; channels: string[]; refusal?: string };

export interface Twins {
  /** If the event was decided already: nothing, or its refusal again, so that no hook's silence lets it run. */
  standDown(): Decision | undefined;
  remember(decision: Decision): void;
}

/** `digest` is keyed, since a bare hash would let a guessed prompt be confirmed. */
export function twinsOf(db: Sqlite, delivery: Delivery, digest: (text: string) => string): Twins {
  const { channel, payload } = delivery;
  const key = `twin:${digest(payload)}`;
  const coded = (first: string, bytes: Buffer): Buffer =>
    cipher(
      {
        secret: createHash('sha256')
          .update(digest(first + payload))
          .digest()
          .subarray(16),
      },
      bytes,
    );
  const row = db.get<{ decision: string }>('SELECT decision FROM deliveries WHERE key = ?', key);
  const stored: Seen[] = row ? JSON.parse(row.decision) : [];
  const recent = stored.filter(({ time }) => Math.abs(Date.now() - time) < TWIN_MS);
  const save = (all: Seen[]): void =>
    void db.run('INSERT OR REPLACE INTO deliveries VALUES (?, ?, ?)', key, Date.now(), JSON.stringify(all));
  return {
    standDown() {
      const seen = recent.findLast(({ channels }) => !channels.includes(channel));
      if (!seen) return undefined;
      seen.channels.push(channel);
      save(recent);
      if (!seen.refusal) return {};
      return { action: 'deny', reason: coded(seen.first, Buffer.from(seen.refusal, 'base64')).toString() };
    },
    remember({ action, reason = '', wait }) {
      // A hold that waits may yet be approved.
      const refusal = action === 'deny' && !wait ? coded(delivery.key, Buffer.from(reason)) : undefined;
      const seen = { first: delivery.key, time: Date.now(), channels: [channel], refusal: refusal?.toString('base64') };
      save([...recent, seen].slice(-MAX_IDENTICAL));
    },
  };
}

/** Once the installed hooks change, a new one would take its events for twins of those that the old one brought. */
export const forgetTwins = (db: Sqlite): void => void db.run("DELETE FROM deliveries WHERE key LIKE 'twin:%'");
