// Builds bundles and receipts from any log, on either database, a page of records at a time.
import { GatelogError } from '../event/error.ts';
import { parseBody } from '../event/record.ts';
import {
  BUNDLE_FORMAT,
  BUNDLE_VERSION,
  type Bundle,
  type BundleHead,
  type BundleRecord,
  digestWith,
  type Receipt,
  type Scope,
  statementOf,
} from '../proof/bundle.ts';
import { sameBytes } from '../proof/bytes.ts';
import type { Checkpoint, Signer } from '../proof/checkpoint.ts';
import { fieldSalt } from '../proof/commitment.ts';
import { consistencyProof, inclusionProof, leafHash } from '../proof/merkle.ts';
import { type Head, verifyConsistency } from '../proof/merkle-verify.ts';
import { toBase64 } from '../proof/primitives.ts';
import { ROTATION_TYPE, rotationIn } from '../proof/rotation.ts';
import type { VerifierKey } from '../proof/verifier-key.ts';
import { subtreesAround } from './query-proofs.ts';
import { findRecords } from './query-records.ts';
import type { Queries } from './tables.ts';

const PAGE_ROWS = 1000;
const MAX_ROTATIONS = 10_000;

/** A log as of one checkpoint. `signedLog` gives the local one. */
export interface SignedLog {
  db: Queries;
  log: number;
  checkpoint: Checkpoint;
  /** Signs the bundle. */
  signer: Signer;
  /** The log's first key, where the signer is not the log's keeper. */
  key?: VerifierKey;
}

/** `records` without `seqs` are all that still have a body. */
export type Selection = Exclude<Scope, { kind: 'records' }> | { kind: 'records'; seqs?: readonly number[] };

/** What goes in beside the records. By default, nothing. */
export interface Extras {
  details?: boolean;
  /** The salts of all commitments, or of those with these names. */
  salts?: true | readonly string[];
  /** Earlier heads that the bundle is to prove consistency with. */
  anchors?: readonly Head[];
}

export interface SelectedRow {
  seq: number;
  leaf: Uint8Array;
  body: string | null;
  salt: string | null;
  facts: string | null;
}

/** The selected records that the checkpoint signs, oldest first. None is given out that its hash disowns. */
export async function* selectedRows(
  { db, log, checkpoint }: SignedLog,
  chosen: Selection,
): AsyncGenerator<SelectedRow[]> {
  let query = db
    .selectFrom('records as r')
    .leftJoin('details as d', (join) => join.onRef('d.log', '=', 'r.log').onRef('d.seq', '=', 'r.seq'))
    .select(['r.seq', 'r.leaf', 'r.body', 'd.salt', 'd.facts'])
    .where('r.log', '=', log);
  if (chosen.kind === 'session') query = query.where('r.session', '=', chosen.session);
  if (chosen.kind === 'records' && chosen.seqs) query = query.where('r.seq', 'in', [-1, ...chosen.seqs]);
  if (chosen.kind !== 'log') query = query.where('r.body', 'is not', null);
  for (let after = -1; ; ) {
    const page = await query.where('r.seq', '>', after).orderBy('r.seq').limit(PAGE_ROWS).execute();
    // With both bounds in the query, SQLite would pass over the index of sessions.
    const rows = page.filter(({ seq }) => seq < checkpoint.size);
    const bad = rows.find(({ body, leaf }) => body !== null && !sameBytes(leafHash(body), leaf));
    if (bad) throw new GatelogError('bad-proof', `Record ${bad.seq} does not match its hash.`, 'Run `gatelog verify`.');
    if (rows.length > 0) yield rows;
    if (rows.length < PAGE_ROWS) return;
    after = (rows.at(-1) as SelectedRow).seq;
  }
}

function disclosed({ body, salt, facts }: SelectedRow, extras: Extras): Partial<BundleRecord> {
  if (!salt || !(extras.details || extras.salts)) return {};
  const details = extras.details ? (facts ?? undefined) : undefined;
  const asked = (field: string): boolean =>
    (field === 'details' && details !== undefined) || extras.salts === true || Boolean(extras.salts?.includes(field));
  const fields = Object.keys(parseBody(body ?? '')?.commitments ?? {}).filter(asked);
  const salts = Object.fromEntries(fields.map((field) => [field, fieldSalt(salt, field)]));
  return { ...(details && { details }), ...(fields.length > 0 && { salts }) };
}

async function* recordsOf(source: SignedLog, chosen: Selection, extras: Extras): AsyncGenerator<BundleRecord[]> {
  const { size } = source.checkpoint;
  for await (const rows of selectedRows(source, chosen)) {
    const seqs = rows.map(({ seq }) => seq);
    const subtrees = chosen.kind === 'log' ? undefined : await subtreesAround(source.db, source.log, seqs, size);
    yield rows.map((row) => {
      const { seq, body, leaf } = row;
      if (body === null) return { seq, leaf: toBase64(leaf) };
      const proof = subtrees && inclusionProof(subtrees, seq, size).map(toBase64);
      return { seq, body, ...(proof && { proof }), ...disclosed(row, extras) };
    });
  }
}

async function linksTo(anchors: readonly Head[], { db, log, checkpoint }: SignedLog): Promise<BundleHead['extends']> {
  const earlier = new Map(anchors.filter(({ size }) => size > 0).map((anchor) => [anchor.size, anchor]));
  const lasts = [...earlier.keys()].map((size) => size - 1);
  const subtrees = await subtreesAround(db, log, lasts, checkpoint.size);
  return [...earlier.values()].map(({ size, root }) => {
    const proof = size <= checkpoint.size ? consistencyProof(subtrees, size, checkpoint.size) : [];
    if (verifyConsistency({ size, root }, checkpoint, proof))
      return { size, root: toBase64(root), proof: proof.map(toBase64) };
    throw new GatelogError(
      'bad-proof',
      `The log does not extend the anchor of ${size} records.`,
      'Run `gatelog verify`.',
    );
  });
}

async function headOf(source: SignedLog, chosen: Selection, { anchors }: Extras): Promise<BundleHead> {
  const { db, log, checkpoint, signer, key = signer.key } = source;
  const filter = { log, type: ROTATION_TYPE, before: checkpoint.size };
  const rotations = (await findRecords(db, filter, { limit: MAX_ROTATIONS, order: 'asc' })).map(rotationIn);
  return {
    format: BUNDLE_FORMAT,
    version: BUNDLE_VERSION,
    scope: chosen.kind === 'records' ? { kind: 'records' } : chosen,
    checkpoint: checkpoint.note,
    key: rotations.at(-1)?.to ?? key.text,
    rotations,
    extends: anchors?.length ? await linksTo(anchors, source) : [],
    exporter: signer.key.text,
  };
}

/** A bundle's text, in pieces, with one record a line. */
export async function* bundleText(source: SignedLog, chosen: Selection, extras: Extras = {}): AsyncGenerator<string> {
  const head = await headOf(source, chosen, extras);
  yield `${JSON.stringify(head, null, 2).slice(0, -2)},\n  "records": [`;
  let digest = '';
  for await (const page of recordsOf(source, chosen, extras)) {
    yield `${digest && ','}\n    ${page.map((record) => JSON.stringify(record)).join(',\n    ')}`;
    digest = page.reduce(digestWith, digest);
  }
  yield `\n  ],\n  "signature": "${toBase64(source.signer.sign(statementOf(head, digest)))}"\n}\n`;
}

/** A bundle as a value, for selections that fit in memory. */
export async function bundleFor(source: SignedLog, chosen: Selection, extras?: Extras): Promise<Bundle> {
  let text = '';
  for await (const piece of bundleText(source, chosen, extras)) text += piece;
  return JSON.parse(text);
}

/** One record, its inclusion proof and a checkpoint. */
export async function receiptFor(source: SignedLog, seq: number, extras?: Extras): Promise<Receipt> {
  const receipt = await bundleFor(source, { kind: 'records', seqs: [seq] }, extras);
  if (receipt.records.length === 1) return receipt;
  throw new GatelogError('not-found', `The signed log has no record ${seq}.`, 'It may be pruned: see `gatelog log`.');
}
