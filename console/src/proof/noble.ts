// Stands in for src/proof/primitives.ts, so that the browser runs the same verifier as the command line.
import { ed25519 } from '@noble/curves/ed25519.js';
import { sha256 as hash } from '@noble/hashes/sha2.js';

export const sha256 = (data: string | Uint8Array): Uint8Array =>
  hash(typeof data === 'string' ? new TextEncoder().encode(data) : data);

export const toBase64 = (bytes: Uint8Array): string =>
  btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));

export const sha256Base64Url = (data: string | Uint8Array): string =>
  toBase64(sha256(data)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');

export function fromBase64(text: string): Uint8Array {
  try {
    return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  } catch {
    return new Uint8Array();
  }
}

export function verifyEd25519(publicKey: Uint8Array, message: Uint8Array, signature: Uint8Array): boolean {
  // RFC 8032's rules, as in Node, and not the laxer ones of ZIP 215.
  return signature.length === 64 && ed25519.verify(signature, message, publicKey, { zip215: false });
}
