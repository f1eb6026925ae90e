import { createPrivateKey, generateKeyPairSync, randomBytes, sign } from 'node:crypto';
import { GatelogError } from '../event/error.ts';
import type { Signer } from '../proof/checkpoint.ts';
import { sha256Base64Url } from '../proof/primitives.ts';
import { verifierKey } from '../proof/verifier-key.ts';
import type { Home } from '../system/home.ts';
import { readStored } from '../system/stored.ts';

const DIGEST_CHARACTERS = 16;

/** Who keeps this log, and their secrets. Stored in `key.json`. */
export interface Identity {
  /** Names the log in its checkpoints. */
  origin: string;
  /** Stands for the person, unless the policy names an actor. */
  actor: string;
  /** An Ed25519 key pair, in base64url. */
  publicKey: string;
  privateKey: string;
  /** Keys the hashes by which sessions remember text. */
  digestKey: string;
  /** The pair that takes over, kept here only while a rotation is under way. */
  next?: { publicKey: string; privateKey: string };
}

export function newIdentity(): Identity {
  const { x = '', d = '' } = generateKeyPairSync('ed25519').privateKey.export({ format: 'jwk' });
  return {
    origin: `gatelog/${randomBytes(8).toString('hex')}`,
    actor: `u_${randomBytes(6).toString('hex')}`,
    publicKey: x,
    privateKey: d,
    digestKey: randomBytes(32).toString('base64url'),
  };
}

export function readIdentity(home: Home): Identity {
  const identity = readStored<Identity>(home.key);
  if (identity) return identity;
  const hint = 'Restore it from a backup, or start a new log with `gatelog successor`.';
  throw new GatelogError('storage', `The signing key ${home.key} is missing.`, hint);
}

export function signerOf({ origin, publicKey, privateKey }: Identity): Signer {
  const jwk = { kty: 'OKP', crv: 'Ed25519', x: publicKey, d: privateKey };
  return {
    key: verifierKey(origin, Buffer.from(publicKey, 'base64url')),
    sign: (message) => sign(null, message, createPrivateKey({ key: jwk, format: 'jwk' })),
  };
}

/** The key is of fixed length and the hash is cut short, so this is as sound as an HMAC, at a third of its cost. */
export const digestOf = ({ digestKey }: Identity, text: string): string =>
  sha256Base64Url(digestKey + text).slice(0, DIGEST_CHARACTERS);
