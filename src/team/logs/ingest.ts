import { signerOf } from '../../ledger/identity.ts';
import { subtreesAround } from '../../ledger/query-proofs.ts';
import type { Queries } from '../../ledger/tables.ts';
import { sameBytes } from '../../proof/bytes.ts';
import type { Checkpoint } from '../../proof/checkpoint.ts';
import { cosign } from '../../proof/cosignature.ts';
import { rootOf } from '../../proof/merkle.ts';
import { extendsHead } from '../../proof/merkle-verify.ts';
import { fromBase64 } from '../../proof/primitives.ts';
import { ROTATION_TYPE, type Rotation } from '../../proof/rotation.ts';
import { type Device, lockKey } from '../access/keys.ts';
import { clear, DAY_MS, raise, raiseAlone } from '../alerts/problems.ts';
import { followReviews } from '../holds/follow.ts';
import type { Batch, BatchReply } from '../protocol.ts';
import type { Store, Tx } from '../store/store.ts';
import type { LogRow } from '../store/tables.ts';
import { append, type Growth, grow } from './append.ts';
import { claimLog, signedHead } from './claim-log.ts';
import { type Received, readRecords } from './read-batch.ts';
import { Refusal } from './refusal.ts';
import { withheldAfter } from './withheld.ts';

export type Ingested = BatchReply & { stored: number };

/** An older head is harmless, as from a request that was held up, if the stored tree once had it. */
async function requireOnceHad({ db }: Tx, log: LogRow, { size, root }: Checkpoint): Promise<void> {
  const subtrees = await subtreesAround(db as unknown as Queries, log.id, [], size);
  if (!sameBytes(rootOf(subtrees, size), root)) throw new Refusal('fork');
}

/** What is stored, with the fresh records, must be the start of the tree that the device signed. */
function verified(log: LogRow, fresh: Received[], batch: Batch, checkpoint: Checkpoint): Growth {
  const growth = grow(log, fresh);
  const head = { size: growth.tree.size, root: growth.tree.root() };
  const rotations: Rotation[] = JSON.parse(log.rotations);
  const hidesRotation = fresh.some(
    ({ body }) => body?.type === ROTATION_TYPE && !rotations.some(({ seq }) => seq === body.seq),
  );
  if (hidesRotation || !extendsHead(head, checkpoint, batch.proof.map(fromBase64))) throw new Refusal('fork');
  return growth;
}

/** How many of the records the day's quota has room for, which are then counted. */
async function spendQuota({ db }: Tx, { key, workspace }: Device, wanted: number): Promise<number> {
  if (wanted === 0) return 0;
  const day = Math.floor(Date.now() / DAY_MS);
  const used = key.day === day ? key.used : 0;
  const taken = Math.min(wanted, workspace.settings.recordsPerDay - used);
  if (taken <= 0) throw new Refusal('quota');
  await db
    .updateTable('keys')
    .set({ day, used: used + taken })
    .where('id', '=', key.id)
    .execute();
  return taken;
}

async function takeIn(tx: Tx, device: Device, log: LogRow, growth: Growth, checkpoint: Checkpoint): Promise<Ingested> {
  const { workspace, key } = device;
  const { records, tree } = growth;
  const isCaughtUp = tree.size === checkpoint.size;
  const cosigned = isCaughtUp
    ? cosign(checkpoint, signerOf(workspace.identity), Math.floor(Date.now() / 1000))
    : undefined;
  const withheld = withheldAfter(JSON.parse(log.withheld), log.size, records);
  await append(tx, log, growth, {
    device: key.id,
    rotations: log.rotations,
    checkpoint: cosigned,
    withheld: JSON.stringify(isCaughtUp ? [] : withheld),
  });
  await followReviews(tx, key, log.id, records);
  if (isCaughtUp) await clear(tx, workspace.id, key.id, ['quota', 'rate']);
  if (isCaughtUp && withheld.length > 0) await raise(tx, device, 'withheld');
  return { size: tree.size, cosigned, stored: records.length };
}

/**
 * Checks a batch against the device's checkpoint and the log as stored, keeps what is new in it, and cosigns. A batch
 * that comes twice, late or early changes nothing: the reply tells the device where to go on from.
 */
export async function ingest(store: Store, { key, workspace }: Device, batch: Batch): Promise<Ingested> {
  try {
    const signed = signedHead(batch);
    const { checkpoint } = signed;
    const received = readRecords(batch, workspace.settings.details);
    return await store.transact(async (tx) => {
      const device = { key: await lockKey(tx, workspace.id, key.id), workspace };
      const log = await claimLog(tx, device, batch, signed);
      const [unchanged, end] = [{ size: log.size, stored: 0 }, batch.from + received.length];
      if (checkpoint.size < log.size) {
        // The device knows that more was witnessed, so this head is its present one.
        if (batch.from > checkpoint.size) throw new Refusal('rollback');
        await requireOnceHad(tx, log, checkpoint);
        return unchanged;
      }
      if (batch.from > log.size || end < log.size) return unchanged;
      const fresh = received.slice(log.size - batch.from);
      const whole = verified(log, fresh, batch, checkpoint);
      const taken = await spendQuota(tx, device, fresh.length);
      return takeIn(tx, device, log, taken < fresh.length ? grow(log, fresh.slice(0, taken)) : whole, checkpoint);
    });
  } catch (error) {
    if (error instanceof Refusal) await raiseAlone(store, { key, workspace }, error.problem);
    throw error;
  }
}
