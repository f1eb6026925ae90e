// Verifier keys as in c2sp.org/signed-note: `name+id+base64(type ‖ public key)`.
import { GatelogError } from '../event/error.ts';
import { concat, fromStrictBase64, toHex, utf8 } from './bytes.ts';
import { sha256, toBase64, verifyEd25519 } from './primitives.ts';

const ED25519 = 0x01;
const PUBLIC_KEY_BYTES = 32;
export const KEY_ID_BYTES = 4;

export interface VerifierKey {
  name: string;
  id: Uint8Array;
  publicKey: Uint8Array;
  /** The form that people copy and pin. */
  text: string;
}

export function verifierKey(name: string, publicKey: Uint8Array, type: number = ED25519): VerifierKey {
  const typed = concat([type], publicKey);
  const id = sha256(concat(utf8(`${name}\n`), typed)).subarray(0, KEY_ID_BYTES);
  return { name, id, publicKey, text: `${name}+${toHex(id)}+${toBase64(typed)}` };
}

export function parseVerifierKey(given: string): VerifierKey {
  const text = given.trim();
  const [, name = '', encoded = ''] = /^([^\s+]+)\+[0-9a-f]{8}\+(\S+)$/.exec(text) ?? [];
  const publicKey = fromStrictBase64(encoded)?.subarray(1);
  const key = publicKey?.length === PUBLIC_KEY_BYTES ? verifierKey(name, publicKey) : undefined;
  if (key?.text === text) return key;
  throw new GatelogError(
    'bad-input',
    'That is not a verifier key.',
    'Copy the whole `key` from `gatelog status --json`, on the machine that keeps the log.',
  );
}

/** Whether a signature, in base64, is this key's. */
export function signs({ publicKey }: VerifierKey, message: Uint8Array, signature: string): boolean {
  const bytes = fromStrictBase64(signature);
  return bytes !== undefined && verifyEd25519(publicKey, message, bytes);
}
