import { type Body, parseBody } from '../event/record.ts';
import { sameBytes } from '../proof/bytes.ts';
import { commit } from '../proof/commitment.ts';
import { HASH_BYTES, leafHash } from '../proof/merkle.ts';
import { type Columns, columnsOf } from './columns.ts';

/** A stored record with its details. Untrusted: anyone who can write the database chose these values. */
export type StoredRow = { [Name in keyof Columns]: unknown } & {
  seq: number;
  leaf: Uint8Array;
  body: unknown;
  salt: unknown;
  facts: unknown;
};

function disagreement(row: StoredRow, body: Body): string | undefined {
  if (body.seq !== row.seq) return `is out of order: its body says that it is record ${Number(body.seq)}`;
  const columns = columnsOf(body);
  for (const name of Object.keys(columns) as (keyof Columns)[]) {
    if (columns[name] !== row[name]) return `has an index column, ${name}, that disagrees with its body`;
  }
  if (row.facts !== null && commit(String(row.salt), 'details', String(row.facts)) !== body.commitments?.details) {
    return 'has details that are not the ones it committed to';
  }
  return undefined;
}

function checkPruned({ seq: _, leaf, ...erased }: StoredRow): { leaf: Uint8Array } | string {
  if (leaf.length !== HASH_BYTES) return 'has lost its hash';
  return Object.values(erased).every((value) => value === null) ? { leaf } : 'was pruned, yet has columns or details';
}

/** The row's leaf hash and body, or what is wrong with it, in words that follow "Record N". */
export function checkRow(
  row: StoredRow,
  isPruned: (seq: number) => boolean,
): { leaf: Uint8Array; body?: Body } | string {
  if (row.body === null && isPruned(row.seq)) return checkPruned(row);
  if (typeof row.body !== 'string') return 'has lost its body, and no signed prune record covers it';
  const leaf = leafHash(row.body);
  const body = sameBytes(leaf, row.leaf) ? parseBody(row.body) : undefined;
  if (!body) return 'was edited or moved: its body does not match its hash';
  return disagreement(row, body) ?? { leaf, body };
}
