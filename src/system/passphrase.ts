import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';
import { GatelogError } from '../event/error.ts';
import type { Home } from './home.ts';
import { readStored, writeStored } from './stored.ts';

export const MIN_PASSPHRASE = 8;

/** One of OWASP's equivalent scrypt settings, at 32 MB. */
const COST = { N: 2 ** 15, r: 8, p: 3 };
const KEY_BYTES = 32;

export interface PassphraseHash {
  scrypt: typeof COST;
  salt: string;
  hash: string;
}

function derive(passphrase: string, salt: string, cost: typeof COST): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const options = { ...cost, maxmem: 256 * cost.N * cost.r };
    scrypt(passphrase.normalize('NFKC'), salt, KEY_BYTES, options, (error, key) =>
      error ? reject(error) : resolve(key),
    );
  });
}

export async function hashPassphrase(passphrase: string): Promise<PassphraseHash> {
  if (passphrase.length < MIN_PASSPHRASE) {
    throw new GatelogError('bad-input', 'That passphrase is too short.', `Use at least ${MIN_PASSPHRASE} characters.`);
  }
  const salt = randomBytes(16).toString('base64url');
  return { scrypt: COST, salt, hash: (await derive(passphrase, salt, COST)).toString('base64url') };
}

export async function matchesPassphrase(passphrase: string, stored: PassphraseHash): Promise<boolean> {
  return timingSafeEqual(await derive(passphrase, stored.salt, stored.scrypt), Buffer.from(stored.hash, 'base64url'));
}

export const readPassphrase = (home: Home): PassphraseHash | undefined => readStored(home.passphrase);

export async function storePassphrase(home: Home, passphrase: string): Promise<void> {
  writeStored(home.passphrase, await hashPassphrase(passphrase));
}
