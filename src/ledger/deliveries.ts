import { createCipheriv, createHash } from 'node:crypto';
import type { Decision } from '../event/decision.ts';
import type { Sqlite } from './sqlite.ts';

/** A second delivery follows within the relay's deadline. The newest stay longer, for a machine that slept between the two. */
const KEPT_MS = 60_000;
const KEPT_NEWEST = 500;

/**
 * One hand-over of one event, which may arrive twice. Its decision can name paths and claims, so it is stored under a
 * cipher key that only the same id and payload give again.
 */
export interface Delivery {
  key: string;
  secret: Buffer;
  /** Which installed hook brought it, and a hash of the payload alone. */
  channel: string;
  payload: string;
}

export function deliveryOf(id: string, bytes: Uint8Array, channel = 'settings'): Delivery {
  // Only some types of hook are given a final line break.
  const payload = createHash('sha256')
    .update(bytes.at(-1) === 0x0a ? bytes.subarray(0, -1) : bytes)
    .digest('hex');
  const hash = createHash('sha256').update(`${id}\n${payload}`).digest();
  return { key: hash.toString('base64url', 0, 12), secret: hash.subarray(16), channel, payload };
}

/** Each secret covers one message, so a fixed counter is safe, and the same step deciphers. */
export const cipher = ({ secret }: Pick<Delivery, 'secret'>, bytes: Uint8Array): Buffer =>
  createCipheriv('aes-128-ctr', secret, Buffer.alloc(16)).update(bytes);

export function storedDecision(db: Sqlite, delivery: Delivery): Decision | undefined {
  const row = db.get<{ decision: Uint8Array | null }>('SELECT decision FROM deliveries WHERE key = ?', delivery.key);
  return row && (row.decision ? JSON.parse(cipher(delivery, row.decision).toString()) : {});
}

/** By which another hook's copy of an event finds its first delivery: a keyed hash, who has brought it, and its refusal. */
export type Mark = [payload: string, channels: string, refusal: Uint8Array | null];

/** False if the delivery was stored before. */
export function claimDelivery(db: Sqlite, key: string, decision: Uint8Array | null, mark?: Mark): boolean {
  const row = [key, Date.now(), decision, ...(mark ?? [null, null, null])];
  return db.run('INSERT OR IGNORE INTO deliveries VALUES (?, ?, ?, ?, ?, ?)', ...row) === 1;
}

export function encipherDecision(delivery: Delivery, decision: Decision): Buffer | null {
  const text = JSON.stringify(decision);
  return text === '{}' ? null : cipher(delivery, Buffer.from(text));
}

export function forgetOldDeliveries(db: Sqlite): void {
  const oldestKept = `SELECT time FROM deliveries ORDER BY time DESC LIMIT 1 OFFSET ${KEPT_NEWEST}`;
  db.run(`DELETE FROM deliveries WHERE time < min(?, (${oldestKept}))`, Date.now() - KEPT_MS);
}
