// What a log says of its own keys and erasures. Read ahead of the walk, which then checks these records like any other.
import { parseBody } from '../event/record.ts';
import type { Checkpoint } from '../proof/checkpoint.ts';
import { Fault } from '../proof/fault.ts';
import { erasedBy, PRUNE_TYPE, type Range } from '../proof/ranges.ts';
import { KeyChain } from '../proof/rotation.ts';
import type { VerifierKey } from '../proof/verifier-key.ts';
import { rotationsOf } from './keys.ts';
import { LOCAL_LOG } from './migrations.ts';
import type { Sqlite } from './sqlite.ts';

/** The log's keys, once it is sure that the pinned key leads to the checkpoint's, and that each anchor is the log's. */
export function checkSigners(db: Sqlite, pinned: VerifierKey, checkpoint: Checkpoint, anchors: Checkpoint[]): KeyChain {
  const chain = new KeyChain(rotationsOf(db), pinned);
  const whose = `the key ${pinned.text}, or one that it handed over to`;
  if (!chain.leadsFrom(pinned, checkpoint.size) || !chain.signed(checkpoint)) {
    throw new Fault(`The checkpoint is not signed by ${whose}.`);
  }
  if (anchors.every((anchor) => chain.signed(anchor))) return chain;
  throw new Fault(`The anchor is not signed by ${whose}.`);
}

/** Says of each number, asked in rising order, whether a `prune` among the first `signed` records covers it. */
export function prunedIn(db: Sqlite, signed: number): (seq: number) => boolean {
  const sql = 'SELECT body FROM records WHERE type = ? AND log = ? AND seq < ?';
  const prunes = db.all<{ body: string }>(sql, PRUNE_TYPE, LOCAL_LOG, signed);
  const waiting: Range[] = prunes.flatMap(({ body }) => erasedBy(parseBody(body) ?? {})).sort((a, b) => b[0] - a[0]);
  return (seq) => {
    while ((waiting.at(-1)?.[1] ?? seq) < seq) waiting.pop();
    return (waiting.at(-1)?.[0] ?? Infinity) <= seq;
  };
}
