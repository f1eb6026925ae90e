// One event can come through several installed hooks, such as the plugin's and the settings'. Whichever is first decides,
// so neither depends on the other being sound. The same payload on the same channel is a new event.
import { createHash } from 'node:crypto';
import type { Decision } from '../event/decision.ts';
import { cipher, type Delivery, type Mark } from './deliveries.ts';
import type { Sqlite } from './sqlite.ts';

/** A host starts all hooks of an event together, but one may have to set the home up first. */
const TWIN_MS = 60 * 1000;
/** 48 bits tell apart the payloads of one minute. */
const PAYLOAD_CHARACTERS = 8;

export interface Twins {
  /** If the event was decided already: nothing, or its refusal again, so that no hook's silence lets it run. */
  standDown(): Decision | undefined;
  /** What a later twin needs of this delivery. */
  markFor(decision: Decision): Mark;
}

/** `digest` is keyed, since a bare hash would let a guessed prompt be confirmed. */
export function twinsOf(db: Sqlite, delivery: Delivery, digest: (text: string) => string): Twins {
  const payload = digest(delivery.payload).slice(0, PAYLOAD_CHARACTERS);
  const channel = `[${delivery.channel}]`;
  const coded = (first: string, bytes: Uint8Array): Buffer => {
    const hash = createHash('sha256').update(digest(first + delivery.payload));
    return cipher({ secret: hash.digest().subarray(16) }, bytes);
  };
  return {
    standDown() {
      const sql = `SELECT key, refusal FROM deliveries
        WHERE payload = ? AND NOT instr(channels, ?) AND abs(time - ?) < ${TWIN_MS} ORDER BY time DESC LIMIT 1`;
      const first = db.get<{ key: string; refusal: Uint8Array | null }>(sql, payload, channel, Date.now());
      if (!first) return undefined;
      db.run('UPDATE deliveries SET channels = channels || ? WHERE key = ?', channel, first.key);
      return first.refusal ? { action: 'deny', reason: coded(first.key, first.refusal).toString() } : {};
    },
    markFor({ action, reason = '', wait }) {
      // A hold that waits may yet be approved.
      const refusal = action === 'deny' && !wait ? coded(delivery.key, Buffer.from(reason)) : null;
      return [payload, channel, refusal];
    },
  };
}

/** Once the installed hooks change, a new one would take its events for twins of those that the old one brought. */
export const forgetTwins = (db: Sqlite): void => void db.run('UPDATE deliveries SET payload = NULL');
