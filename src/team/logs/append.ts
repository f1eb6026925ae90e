import type { Updateable } from 'kysely';
import type { Body } from '../../event/record.ts';
import { columnsOf } from '../../ledger/columns.ts';
import { LOWEST_STORED_LEVEL } from '../../ledger/tree.ts';
import { concat } from '../../proof/bytes.ts';
import { GrowingTree, HASH_BYTES } from '../../proof/merkle.ts';
import type { VerifierKey } from '../../proof/verifier-key.ts';
import type { Tx } from '../store/store.ts';
import type { LogRow, TeamTables } from '../store/tables.ts';
import { project } from './projections.ts';

/** A record on its way into a log. */
export interface Arriving {
  leaf: Uint8Array;
  /** Both are absent where only the hash is left. `body` is `indexable`. */
  text?: string;
  body?: Body;
  /** The salt is empty for a device's record, since it stays on the device. */
  details?: { salt: string; facts: string | null };
}

/** A log's tree after some more records, before anything is stored. */
export interface Growth {
  records: Arriving[];
  tree: GrowingTree;
  subtrees: TeamTables['subtrees'][];
}

const NO_COLUMNS = { time: 0, type: '', session: null, tool: null, decision: null };

export function startLog({ db }: Tx, workspace: string, key: VerifierKey, device: string | null): Promise<LogRow> {
  const empty = { rotations: '[]', size: 0, edge: Buffer.alloc(0), withheld: '[]', gaps: 0 };
  const row = { workspace, origin: key.name, device, verifier: key.text, ...empty };
  return db.insertInto('logs').values(row).returningAll().executeTakeFirstOrThrow();
}

export function grow({ id, size, edge }: LogRow, records: Arriving[]): Growth {
  const tree = new GrowingTree(size, (level) => edge.subarray(level * HASH_BYTES, (level + 1) * HASH_BYTES));
  const subtrees: Growth['subtrees'] = [];
  for (const { leaf } of records) {
    tree.add(leaf, (level, position, hash) => {
      if (level >= LOWEST_STORED_LEVEL) subtrees.push({ log: id, level, position, hash });
    });
  }
  return { records, tree, subtrees };
}

/** Stores a growth of a log that `tx` has locked, with other `changes` to its row. */
export async function append(
  tx: Tx,
  log: LogRow,
  growth: Growth,
  changes: Updateable<TeamTables['logs']>,
): Promise<void> {
  const { records, tree, subtrees } = growth;
  const bodies = records.flatMap(({ body }) => body ?? []);
  const rows = records.map(({ leaf, text = null, body }, at) => ({
    workspace: log.workspace,
    log: log.id,
    seq: log.size + at,
    leaf,
    body: text,
    ...(body ? columnsOf(body) : NO_COLUMNS),
  }));
  const details = records.flatMap(({ details }, at) =>
    details ? { log: log.id, seq: log.size + at, ...details } : [],
  );
  await tx.insertAll('records', rows);
  await tx.insertAll('details', details);
  await tx.insertAll('subtrees', subtrees);
  await project(tx, log, bodies);
  const head = {
    size: tree.size,
    edge: Buffer.from(concat(...Array.from(tree.edge, (hash) => hash ?? new Uint8Array(HASH_BYTES)))),
    gaps: log.gaps + bodies.filter(({ type }) => type === 'gap').length,
    last: records.length > 0 ? Date.now() : log.last,
  };
  await tx.db
    .updateTable('logs')
    .set({ ...changes, ...head })
    .where('id', '=', log.id)
    .execute();
  if (records.length > 0) tx.announce(log.workspace);
}
