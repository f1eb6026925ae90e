import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';
import { linkSync, rmSync } from 'node:fs';
import { GatelogError } from '../event/error.ts';
import { readText, temporaryBeside, writeAtomically } from '../system/files.ts';
import { newSecret } from './ids.ts';
import type { Store } from './store/store.ts';

const CIPHER = 'aes-256-gcm';
const [NONCE_BYTES, TAG_BYTES] = [12, 16];
const MIN_KEY_LENGTH = 32;
const HOW = 'Give every replica the same GATELOG_VAULT_KEY, made with `openssl rand -base64 32`.';

/** Whose secret it is. A ciphertext that is copied to another row does not open. */
type Place = [workspace: string, kind: string, name?: string];

/** Keeps the secrets that the server must read back, under a key that is not in the database. */
export class Vault {
  /** `material` is asked each time, so that a server which keeps no secret needs no key. */
  constructor(private readonly material: (create: boolean) => string | undefined) {}

  private key(create: boolean): Buffer {
    const material = this.material(create);
    if (material) return Buffer.from(hkdfSync('sha256', material, '', 'gatelog vault 1', 32));
    throw new GatelogError('unavailable', 'The server has no vault key.', HOW);
  }

  encrypt(text: string, place: Place): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, this.key(true), nonce).setAAD(Buffer.from(JSON.stringify(place)));
    return Buffer.concat([nonce, cipher.update(text), cipher.final(), cipher.getAuthTag()]).toString('base64');
  }

  decrypt(stored: string, place: Place): string {
    const [key, bytes] = [this.key(false), Buffer.from(stored, 'base64')];
    try {
      const decipher = createDecipheriv(CIPHER, key, bytes.subarray(0, NONCE_BYTES), { authTagLength: TAG_BYTES });
      decipher.setAAD(Buffer.from(JSON.stringify(place))).setAuthTag(bytes.subarray(-TAG_BYTES));
      return Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]).toString();
    } catch (cause) {
      const hint = 'Start the server with the key that it had, or store the secret again.';
      throw new GatelogError('unavailable', "The server's vault key does not open a stored secret.", hint, { cause });
    }
  }
}

/** The database, with the key to the secrets in it. */
export interface Keeping {
  store: Store;
  vault: Vault;
}

function keyInFile(path: string, create: boolean): string | undefined {
  if (create && readText(path) === undefined) {
    const temporary = temporaryBeside(path);
    writeAtomically(temporary, `${newSecret()}\n`);
    try {
      // Unlike a rename, a link never replaces a key that another process has just made.
      linkSync(temporary, path);
    } finally {
      rmSync(temporary);
    }
  }
  return readText(path)?.trim();
}

/** A SQLite server makes a key file when it first needs one. Replicas must share theirs, so they are given it. */
export function vaultFor(database: string, given?: string): Vault {
  const key = given?.trim();
  if (key && key.length < MIN_KEY_LENGTH) throw new GatelogError('bad-input', 'The vault key is too short.', HOW);
  return new Vault(
    (create) => key || (database.includes('://') ? undefined : keyInFile(`${database}-vault.key`, create)),
  );
}
