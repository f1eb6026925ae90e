import { GatelogError } from '../../event/error.ts';
import { keyChainOf, readCheckpoint } from '../../ledger/checkpoints.ts';
import { rotationsOf, signerFor } from '../../ledger/keys.ts';
import type { Ledger } from '../../ledger/ledger.ts';
import { LOCAL_LOG } from '../../ledger/migrations.ts';
import { subtreesOf } from '../../ledger/tree.ts';
import { fieldSalt } from '../../proof/commitment.ts';
import { consistencyProof } from '../../proof/merkle.ts';
import { toBase64 } from '../../proof/primitives.ts';
import type { Home } from '../../system/home.ts';
import {
  BATCH_RECORDS,
  type Batch,
  claimMessage,
  hashOfKey,
  MAX_RECORD_CHARACTERS,
  type SentRecord,
} from '../protocol.ts';

/** Within the megabyte that proxies take by default, for ordinary records. */
const BATCH_CHARACTERS = 600_000;

type Row = { seq: number; leaf: Uint8Array; body: string | null; salt: string | null; facts: string | null };

const ROWS = `SELECT r.seq, r.leaf, r.body, d.salt, d.facts FROM records r
  LEFT JOIN details d ON d.log = r.log AND d.seq = r.seq WHERE r.log = ? AND r.seq >= ? AND r.seq < ? ORDER BY r.seq`;

/** The record's own salt would open its other commitments to guessing, so it stays here. */
function sentAs({ leaf, body, salt, facts }: Row, withDetails: boolean): SentRecord {
  if (body === null || body.length > MAX_RECORD_CHARACTERS) return { leaf: toBase64(leaf) };
  if (!withDetails || salt === null || facts === null || facts.length > MAX_RECORD_CHARACTERS) return { body };
  return { body, details: { salt: fieldSalt(salt, 'details'), facts } };
}

function recordsFrom({ db }: Ledger, from: number, size: number, withDetails: boolean): SentRecord[] {
  const end = Math.min(size, from + BATCH_RECORDS);
  const rows = db.all<Row>(ROWS, LOCAL_LOG, from, end);
  if (rows.length < end - from)
    throw new GatelogError('bad-proof', 'Signed records are missing from the ledger.', 'Run `gatelog verify`.');
  let characters = 0;
  const past = rows.findIndex(({ body, facts }) => {
    characters += (body?.length ?? 0) + (withDetails ? (facts?.length ?? 0) : 0);
    return characters > BATCH_CHARACTERS;
  });
  return rows.slice(0, past < 0 ? undefined : Math.max(past, 1)).map((row) => sentAs(row, withDetails));
}

/** The records from number `from` on, as far as the checkpoint on disk signs them: those are safe from a power cut. */
export function nextBatch(home: Home, ledger: Ledger, from: number, sender: { key: string; details: boolean }): Batch {
  const checkpoint = readCheckpoint(home);
  const records = recordsFrom(ledger, from, checkpoint.size, sender.details);
  // A prune may just have erased some, and only a later checkpoint holds its record.
  if (records.some((record) => 'leaf' in record) && readCheckpoint(home).size > checkpoint.size)
    return nextBatch(home, ledger, from, sender);
  const end = from + records.length;
  const signer = signerFor(keyChainOf(ledger).keyAt(checkpoint.size), home, ledger.identity);
  return {
    checkpoint: checkpoint.note,
    key: signer.key.text,
    rotations: rotationsOf(ledger.db).filter(({ seq }) => seq < checkpoint.size),
    claim: toBase64(signer.sign(claimMessage(hashOfKey(sender.key)))),
    from,
    records,
    proof: end < checkpoint.size ? consistencyProof(subtreesOf(ledger.db), end, checkpoint.size).map(toBase64) : [],
  };
}
