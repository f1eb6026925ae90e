// Which key signs the local log. The log's own rotation records say, so every process agrees at once.
import { GatelogError } from '../event/error.ts';
import { parseBody } from '../event/record.ts';
import type { Signer } from '../proof/checkpoint.ts';
import { ROTATION_TYPE, type Rotation, rotationIn } from '../proof/rotation.ts';
import type { VerifierKey } from '../proof/verifier-key.ts';
import type { Home } from '../system/home.ts';
import { type Identity, readIdentity, signerOf } from './identity.ts';
import { LOCAL_LOG } from './migrations.ts';
import type { Sqlite } from './sqlite.ts';

export function rotationsOf(db: Sqlite): Rotation[] {
  const sql = 'SELECT body FROM records WHERE type = ? AND log = ? ORDER BY seq';
  return db.all<{ body: string }>(sql, ROTATION_TYPE, LOCAL_LOG).map(({ body }) => rotationIn(parseBody(body) ?? {}));
}

/** The identity that holds a key. Another process may have rotated it since `known` was read, or be halfway there. */
export function holderOf(key: VerifierKey, home: Home, known: Identity): Identity {
  const holds = (identity: Identity): boolean => signerOf(identity).key.text === key.text;
  if (holds(known)) return known;
  const { next, ...stored } = readIdentity(home);
  const holder = [stored, { ...stored, ...next }].find(holds);
  if (holder) return holder;
  const hint = 'Restore it from a backup, or start a new log with `gatelog successor`.';
  throw new GatelogError('bad-proof', `${home.key} does not hold the log's present key.`, hint);
}

export const signerFor = (key: VerifierKey, home: Home, known: Identity): Signer =>
  signerOf(holderOf(key, home, known));
