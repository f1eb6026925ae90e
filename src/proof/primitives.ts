// The only file of proof/ that needs Node. A browser build swaps it for one with the same exports.
import { createPublicKey, hash, verify } from 'node:crypto';

/** Text is hashed as UTF-8. A digest that comes as text fits Node's shared pool, at half the cost of a buffer of its own. */
export const sha256 = (data: string | Uint8Array): Uint8Array => Buffer.from(hash('sha256', data, 'binary'), 'binary');

export const sha256Base64Url = (data: string | Uint8Array): string => hash('sha256', data, 'base64url');

export const toBase64 = (bytes: Uint8Array): string => Buffer.from(bytes).toString('base64');

/** Lenient about malformed text: where that matters, compare with `toBase64` of the result. */
export const fromBase64 = (text: string): Uint8Array => Buffer.from(text, 'base64');

export function verifyEd25519(publicKey: Uint8Array, message: Uint8Array, signature: Uint8Array): boolean {
  const jwk = { kty: 'OKP', crv: 'Ed25519', x: Buffer.from(publicKey).toString('base64url') };
  return verify(null, message, createPublicKey({ key: jwk, format: 'jwk' }), signature);
}
