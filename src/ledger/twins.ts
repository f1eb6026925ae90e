// One event can come through several installed hooks, such as the plugin's and the settings'. Whichever is first decides,
// so neither depends on the other being sound. The same payload on the same channel is a new event.
import { createHash } from 'node:crypto';
import type { Decision } from '../event/decision.ts';
import { cipher, type Delivery } from './deliveries.ts';
import type { Sqlite } from './sqlite.ts';

/** A host starts all hooks of an event together, but one may have to set the home up first. */
const TWIN_MS = 60 * 1000;

/** `first` is the key of the delivery that was decided, and `refusal` its enciphered reason. */
type Seen = { first: string; channels: string[]; refusal?: string };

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
  const save = (seen: Seen): void =>
    void db.run('INSERT OR REPLACE INTO deliveries VALUES (?, ?, ?)', key, Date.now(), JSON.stringify(seen));
  return {
    standDown() {
      const sql = 'SELECT decision FROM deliveries WHERE key = ? AND abs(time - ?) < ?';
      const row = db.get<{ decision: string }>(sql, key, Date.now(), TWIN_MS);
      const seen: Seen | undefined = row && JSON.parse(row.decision);
      if (!seen || seen.channels.includes(channel)) return undefined;
      save({ ...seen, channels: [...seen.channels, channel] });
      if (!seen.refusal) return {};
      return { action: 'deny', reason: coded(seen.first, Buffer.from(seen.refusal, 'base64')).toString() };
    },
    remember({ action, reason = '', wait }) {
      // A hold that waits may yet be approved.
      const refusal = action === 'deny' && !wait ? coded(delivery.key, Buffer.from(reason)) : undefined;
      save({ first: delivery.key, channels: [channel], refusal: refusal?.toString('base64') });
    },
  };
}
