import type { Home } from '../../system/home.ts';
import { readPassphrase } from '../../system/passphrase.ts';
import { readStored, writeStored } from '../../system/stored.ts';
import { consoleFile } from './files.ts';

export interface Passkey {
  id: string;
  /** In base64url. */
  publicKey: string;
  counter: number;
  added: string;
}

/** Passkeys stand for the passphrase that they were added with, and go when it is changed. */
export function readPasskeys(home: Home): Passkey[] {
  const stored = readStored<{ salt: string; passkeys: Passkey[] }>(consoleFile(home, 'passkeys'));
  return stored && stored.salt === readPassphrase(home)?.salt ? stored.passkeys : [];
}

/** Without a passkey, removes the one with that id. */
export function storePasskey(home: Home, id: string, passkey?: Passkey): void {
  const passkeys = [...readPasskeys(home).filter((each) => each.id !== id), ...(passkey ? [passkey] : [])];
  writeStored(consoleFile(home, 'passkeys'), { salt: readPassphrase(home)?.salt, passkeys });
}
