// Checkpoints as in c2sp.org/tlog-checkpoint, signed as notes (c2sp.org/signed-note).
import { GatelogError } from '../event/error.ts';
import { concat, fromStrictBase64, sameBytes, utf8 } from './bytes.ts';
import { HASH_BYTES } from './merkle.ts';
import type { Head } from './merkle-verify.ts';
import { toBase64, verifyEd25519 } from './primitives.ts';
import { KEY_ID_BYTES, type VerifierKey } from './verifier-key.ts';

const NOTE = /^((\S+)\n(0|[1-9]\d{0,14})\n(\S+)\n)\n((?:— \S+ \S+\n){1,100})$/;

export interface Signer {
  key: VerifierKey;
  sign(message: Uint8Array): Uint8Array;
}

export interface Checkpoint extends Head {
  /** Names the log. */
  origin: string;
  /** The signed lines. */
  text: string;
  signatures: { name: string; keyId: Uint8Array; signature: Uint8Array }[];
  /** The whole signed note. */
  note: string;
}

export function signCheckpoint({ size, root }: Head, signer: Signer): string {
  const { name, id } = signer.key;
  const text = `${name}\n${size}\n${toBase64(root)}\n`;
  return `${text}\n— ${name} ${toBase64(concat(id, signer.sign(utf8(text))))}\n`;
}

function malformed(): never {
  throw new GatelogError('bad-proof', 'That is not a checkpoint.', 'Give the text that `gatelog checkpoint` prints.');
}

/** Reads the form only: see `isSignedBy`. */
export function parseCheckpoint(note: string): Checkpoint {
  const [, text = '', origin = '', size, encodedRoot = '', lines = ''] = NOTE.exec(note) ?? malformed();
  const root = fromStrictBase64(encodedRoot);
  if (root?.length !== HASH_BYTES) malformed();
  const signatures = Array.from(lines.matchAll(/— (\S+) (\S+)\n/g), ([, name = '', encoded = '']) => {
    const bytes = fromStrictBase64(encoded) ?? malformed();
    return { name, keyId: bytes.subarray(0, KEY_ID_BYTES), signature: bytes.subarray(KEY_ID_BYTES) };
  });
  return { origin, size: Number(size), root, text, signatures, note };
}

/** Reads the checkpoints in a file that a person kept, whatever its line endings and blank lines. */
export function parseCheckpoints(saved: string): Checkpoint[] {
  const lines = saved.split(/[\r\n]+/).flatMap((line) => line.trim() || []);
  const notes = `${lines.join('\n')}\n`.split(/(?<=^— .*\n)(?!— )(?=.)/m);
  return notes.map((note) => parseCheckpoint(note.replace('\n— ', '\n\n— ')));
}

export function isSignedBy(checkpoint: Checkpoint, key: VerifierKey): boolean {
  return (
    checkpoint.origin === key.name &&
    checkpoint.signatures.some(
      ({ name, keyId, signature }) =>
        name === key.name && sameBytes(keyId, key.id) && verifyEd25519(key.publicKey, utf8(checkpoint.text), signature),
    )
  );
}
