import { GatelogError, messageOf } from '../event/error.ts';
import { sameBytes } from '../proof/bytes.ts';
import type { Checkpoint } from '../proof/checkpoint.ts';
import { Fault } from '../proof/fault.ts';
import { GrowingTree } from '../proof/merkle.ts';
import type { VerifierKey } from '../proof/verifier-key.ts';
import type { Home } from '../system/home.ts';
import { RESTORE_HINT, readCheckpoint } from './checkpoints.ts';
import { readIdentity, signerOf } from './identity.ts';
import { LOCAL_LOG, versionOf } from './migrations.ts';
import { readLedger } from './open.ts';
import type { Sqlite } from './sqlite.ts';
import { LOWEST_STORED_LEVEL, storedSubtree } from './tree.ts';
import { checkRow, type StoredRow } from './verify-row.ts';
import { checkSigners, prunedIn } from './verify-seals.ts';

const PAGE_ROWS = 500;
// The driver gives text much faster than bytes.
const PAGE = `
  SELECT r.seq, iif(typeof(leaf) = 'blob', hex(leaf), ''), body, time, type, session, tool, decision, salt, facts
  FROM records r LEFT JOIN details d ON d.log = r.log AND d.seq = r.seq
  WHERE r.log = ? AND r.seq > ? ORDER BY r.seq LIMIT ${PAGE_ROWS}`;

export interface Verification {
  ok: boolean;
  key: string;
  /** How many records were found sound, counting from the first. */
  records: number;
  /** How many of them the latest checkpoint signs. */
  signed: number;
  /** How many of them a checkpoint kept elsewhere vouches for. */
  anchored: number;
  /** How many of them have only their hash left, as a `prune` record says. */
  pruned: number;
  /** How many `gap` records say that something went unrecorded or unchecked. */
  gaps: number;
  /** `seq` is the first bad record, or the first of the stretch that holds it. */
  fault?: { seq?: number; message: string };
}

interface Witness {
  checkpoint: Checkpoint;
  role: 'checkpoint' | 'anchor';
}

function* rowsOf(db: Sqlite): Generator<StoredRow> {
  for (let after = -Infinity; ; ) {
    const rows = db.lists<[number, string, ...unknown[]]>(PAGE, LOCAL_LOG, after);
    for (const [seq, leaf, body, time, type, session, tool, decision, salt, facts] of rows) {
      yield { seq, leaf: Buffer.from(leaf, 'hex'), body, time, type, session, tool, decision, salt, facts };
      after = seq;
    }
    if (rows.length < PAGE_ROWS) return;
  }
}

/** Checks the tree so far against each checkpoint of its size, and takes those off the list. */
function meetWitnesses(tree: GrowingTree, waiting: Witness[], found: Verification): void {
  while (waiting[0]?.checkpoint.size === tree.size) {
    const { checkpoint, role } = waiting.shift() as Witness;
    if (!sameBytes(tree.root(), checkpoint.root)) {
      const from = found.anchored;
      const stretch = `Records ${from} to ${tree.size - 1} are not the ones that the ${role} signs`;
      throw new Fault(`${stretch}: at least one was rewritten or replaced.`, from);
    }
    found[role === 'anchor' ? 'anchored' : 'signed'] = tree.size;
  }
}

function walk(db: Sqlite, witnesses: Witness[], isPruned: (seq: number) => boolean, found: Verification): void {
  const waiting = witnesses.toSorted((a, b) => a.checkpoint.size - b.checkpoint.size);
  const tree = new GrowingTree();
  const checkSubtree = (level: number, index: number, hash: Uint8Array): void => {
    const stored = level < LOWEST_STORED_LEVEL ? hash : storedSubtree(db, level, index);
    if (stored && sameBytes(stored, hash)) return;
    const from = index * 2 ** level;
    throw new Fault(`Records ${from} to ${tree.size - 1} do not match the hash stored for them.`, from);
  };
  meetWitnesses(tree, waiting, found);
  for (const row of rowsOf(db)) {
    const checked = row.seq === tree.size ? checkRow(row, isPruned) : 'is missing';
    if (typeof checked === 'string') throw new Fault(`Record ${tree.size} ${checked}.`, tree.size);
    tree.add(checked.leaf, checkSubtree);
    meetWitnesses(tree, waiting, found);
    found.records = tree.size;
    found.gaps += Number(checked.body?.type === 'gap');
    found.pruned += Number(!checked.body);
  }
  const unmet = waiting.at(-1);
  if (unmet) {
    const cut = `Record ${tree.size} and all after it are missing: the ${unmet.role} signs ${unmet.checkpoint.size} records`;
    throw new Fault(`${cut}, and the database holds ${tree.size}. ${RESTORE_HINT}`, tree.size);
  }
  if (
    db.get('SELECT 1 FROM records WHERE log < ? UNION ALL SELECT 1 FROM records WHERE log > ?', LOCAL_LOG, LOCAL_LOG)
  ) {
    throw new Fault('The database holds records that belong to no log of this home.');
  }
}

/** A database that is no longer one, or has lost its tables, fails the proof. One that is merely out of reach does not. */
function asFault(error: unknown): Fault {
  if (error instanceof Fault) return error;
  if (error instanceof GatelogError && error.code === 'bad-proof') return new Fault(`${error.message} ${error.hint}`);
  const damage = /malformed|not a database|no such (table|column)/.exec(messageOf(error));
  if (damage) return new Fault(`The database is damaged (${damage[0]}). ${RESTORE_HINT}`);
  throw error;
}

/** Recomputes the whole tree from the bodies, in one pass and bounded memory, while hooks go on writing. */
export function verifyLedger(home: Home, given: { key?: VerifierKey; anchors?: Checkpoint[] } = {}): Verification {
  const key = given.key ?? signerOf(readIdentity(home)).key;
  const found: Verification = { ok: true, key: key.text, records: 0, signed: 0, anchored: 0, pruned: 0, gaps: 0 };
  let db: Sqlite | undefined;
  try {
    // The checkpoint is read before the records, since records are written before their checkpoint.
    const { anchors = [] } = given;
    const checkpoint = readCheckpoint(home);
    const witnesses: Witness[] = [
      ...anchors.map((anchor) => ({ checkpoint: anchor, role: 'anchor' as const })),
      { checkpoint, role: 'checkpoint' },
    ];
    const opened = readLedger(home);
    db = opened;
    versionOf(opened);
    opened.snapshot(() => {
      const chain = checkSigners(opened, key, checkpoint, anchors);
      found.key = chain.keyAt(checkpoint.size).text;
      // A prune may have been signed, and have erased, since the checkpoint was read.
      const latest = readCheckpoint(home);
      walk(opened, witnesses, prunedIn(opened, (chain.signed(latest) ? latest : checkpoint).size), found);
    });
    return found;
  } catch (error) {
    const { seq, message } = asFault(error);
    return { ...found, ok: false, records: Math.min(found.records, seq ?? Infinity), fault: { seq, message } };
  } finally {
    db?.close();
  }
}
