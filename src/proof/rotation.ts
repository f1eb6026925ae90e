import type { JsonObject } from '../event/json.ts';
import { utf8 } from './bytes.ts';
import { type Checkpoint, isSignedBy, type Signer } from './checkpoint.ts';
import { Fault } from './fault.ts';
import { toBase64 } from './primitives.ts';
import { parseVerifierKey, signs, type VerifierKey } from './verifier-key.ts';

export const ROTATION_TYPE = 'key.rotated';

/** The key `from` hands the log to the key `to`, in record `seq`. */
export type Rotation = { seq: number; from: string; to: string; signature: string };

const statementOf = ({ seq, from, to }: Omit<Rotation, 'signature'>): Uint8Array =>
  utf8(`gatelog key rotation 1\n${seq}\n${from}\n${to}\n`);

export function signRotation(seq: number, old: Signer, next: VerifierKey): Rotation {
  const handover = { seq, from: old.key.text, to: next.text };
  return { ...handover, signature: toBase64(old.sign(statementOf(handover))) };
}

export const rotationIn = ({ seq, from, to, signature }: JsonObject): Rotation => ({
  seq: Number(seq),
  from: String(from),
  to: String(to),
  signature: String(signature),
});

function keyIn(rotation: Rotation, side: 'from' | 'to'): VerifierKey {
  try {
    return parseVerifierKey(rotation[side]);
  } catch {
    throw new Fault('A record that changes the key is malformed.');
  }
}

/** The keys that a log has had, each vouched for by the one before it. */
export class KeyChain {
  private readonly keys: VerifierKey[];

  /** `only` is the key of a log without rotations. Throws a `Fault` where the chain breaks. */
  constructor(
    private readonly rotations: readonly Rotation[],
    only: VerifierKey,
  ) {
    this.keys = [rotations[0] ? keyIn(rotations[0], 'from') : only];
    for (const [at, rotation] of rotations.entries()) {
      const [old, next] = [this.keys[at] as VerifierKey, keyIn(rotation, 'to')];
      const follows = rotation.from === old.text && rotation.seq > (rotations[at - 1]?.seq ?? -1);
      if (!follows || next.name !== old.name || !signs(old, statementOf(rotation), rotation.signature)) {
        throw new Fault(`Record ${rotation.seq} changes the key, and the old key did not sign it.`, rotation.seq);
      }
      this.keys.push(next);
    }
  }

  private keysUpTo(size: number): VerifierKey[] {
    return this.keys.slice(0, this.rotations.filter(({ seq }) => seq < size).length + 1);
  }

  /** The one key that may sign a log of this size. A retired key signs nothing past its rotation. */
  keyAt(size: number): VerifierKey {
    return this.keysUpTo(size).at(-1) as VerifierKey;
  }

  signed(checkpoint: Checkpoint): boolean {
    return isSignedBy(checkpoint, this.keyAt(checkpoint.size));
  }

  /** Whether `pinned` is the key for this size, or handed over to it. Trust never runs from a new key to an old one. */
  leadsFrom(pinned: VerifierKey, size: number): boolean {
    return this.keysUpTo(size).some(({ text }) => text === pinned.text);
  }
}
