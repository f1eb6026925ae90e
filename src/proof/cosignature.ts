// Ed25519 cosignatures as in c2sp.org/tlog-cosignature.
import { concat, sameBytes, utf8 } from './bytes.ts';
import type { Checkpoint, Signer } from './checkpoint.ts';
import { toBase64, verifyEd25519 } from './primitives.ts';
import { type VerifierKey, verifierKey } from './verifier-key.ts';

const COSIGNATURE_V1 = 0x04;
const TIME_BYTES = 8;

/** The same key, in the form by which other verifiers of notes know a cosigner. */
export const cosignerKey = ({ name, publicKey }: VerifierKey): VerifierKey =>
  verifierKey(name, publicKey, COSIGNATURE_V1);

const messageOf = ({ text }: Checkpoint, seconds: bigint): Uint8Array =>
  utf8(`cosignature/v1\ntime ${seconds}\n${text}`);

/** The checkpoint's note with one more line: that at `seconds` since the epoch, this was the largest head seen. */
export function cosign(checkpoint: Checkpoint, signer: Signer, seconds: number): string {
  const { name, id } = cosignerKey(signer.key);
  const time = new Uint8Array(TIME_BYTES);
  new DataView(time.buffer).setBigUint64(0, BigInt(seconds));
  return `${checkpoint.note}— ${name} ${toBase64(concat(id, time, signer.sign(messageOf(checkpoint, BigInt(seconds)))))}\n`;
}

/** When this witness cosigned the checkpoint, in seconds since the epoch. Undefined if it did not. */
export function cosignedAt(checkpoint: Checkpoint, witness: VerifierKey): number | undefined {
  const key = cosignerKey(witness);
  for (const { name, keyId, signature } of checkpoint.signatures) {
    if (name !== key.name || !sameBytes(keyId, key.id) || signature.length < TIME_BYTES) continue;
    const seconds = new DataView(signature.buffer, signature.byteOffset).getBigUint64(0);
    if (verifyEd25519(key.publicKey, messageOf(checkpoint, seconds), signature.subarray(TIME_BYTES)))
      return Number(seconds);
  }
  return undefined;
}
