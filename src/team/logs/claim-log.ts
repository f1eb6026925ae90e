// Whose log a batch is of, and whether that log's key signed it.
import { GatelogError } from '../../event/error.ts';
import { canonical } from '../../proof/canonical.ts';
import { type Checkpoint, parseCheckpoint } from '../../proof/checkpoint.ts';
import { Fault } from '../../proof/fault.ts';
import { KeyChain, type Rotation } from '../../proof/rotation.ts';
import { parseVerifierKey, signs, type VerifierKey } from '../../proof/verifier-key.ts';
import type { Device } from '../access/keys.ts';
import { ALARMS, clear, mayRenew } from '../alerts/problems.ts';
import { type Batch, claimMessage } from '../protocol.ts';
import type { Tx } from '../store/store.ts';
import type { LogRow } from '../store/tables.ts';
import { startLog } from './append.ts';
import { Refusal } from './refusal.ts';

const ORIGIN = /^[!-~]{1,200}$/;

export interface Signed {
  checkpoint: Checkpoint;
  chain: KeyChain;
}

const unsigned = (message: string): GatelogError =>
  new GatelogError('bad-proof', message, 'Run `gatelog verify` on the device.');

/** The batch's checkpoint, if the keys that the batch names have signed it. */
export function signedHead({ checkpoint: note, key, rotations }: Batch): Signed {
  const checkpoint = parseCheckpoint(note);
  try {
    const chain = new KeyChain(rotations, parseVerifierKey(key));
    if (ORIGIN.test(checkpoint.origin) && checkpoint.signatures.length === 1 && chain.signed(checkpoint))
      return { checkpoint, chain };
  } catch (error) {
    throw error instanceof Fault ? unsigned(error.message) : error;
  }
  throw unsigned("The checkpoint is not signed by the log's key alone.");
}

/** The log's rotations, if the batch's keys are its own. A retired key signs nothing past its rotation. */
function rotationsAfter(log: LogRow, offered: Rotation[], { checkpoint, chain }: Signed): Rotation[] {
  const known: Rotation[] = JSON.parse(log.rotations);
  const added = offered.slice(known.length);
  const agree = known.every(
    (rotation, at) => at >= offered.length || canonical(rotation) === canonical(offered[at] ?? null),
  );
  const isRetired = (known[offered.length]?.seq ?? checkpoint.size) < checkpoint.size;
  if (chain.keyAt(0).text !== log.verifier || !agree || isRetired || added.some(({ seq }) => seq < log.size))
    throw new Refusal('fork');
  return [...known, ...added];
}

/** A key sends one log. It takes an owner's word to go on in another, or a device could shed its past. */
async function retireEarlier(tx: Tx, { key, workspace }: Device): Promise<void> {
  const live = tx.db
    .updateTable('logs')
    .set({ retired: Date.now() })
    .where('device', '=', key.id)
    .where('retired', 'is', null);
  if (!(await live.returning('id').executeTakeFirst())) return;
  if (!mayRenew(key)) throw new Refusal('new-log');
  await tx.db.updateTable('keys').set({ renewal: null }).where('id', '=', key.id).execute();
  await clear(tx, workspace.id, key.id, ALARMS);
}

function requireKeeper({ key }: Device, present: VerifierKey, claim: string): void {
  if (signs(present, claimMessage(key.hash), claim)) return;
  throw new GatelogError(
    'not-permitted',
    "This log is not this device's own.",
    'Send it from the device that keeps it.',
  );
}

/** Locks the batch's log, starting it if it is new. A device that joins with a new key takes its log along. */
export async function claimLog(tx: Tx, device: Device, batch: Batch, signed: Signed): Promise<LogRow> {
  const { key, workspace } = device;
  const { origin } = signed.checkpoint;
  const locking = tx.db
    .updateTable('logs')
    .set({ origin })
    .where('workspace', '=', workspace.id)
    .where('origin', '=', origin);
  const known = await locking.returningAll().executeTakeFirst();
  const isOwn = known?.device === key.id;
  if (!isOwn) requireKeeper(device, signed.chain.keyAt(Number.POSITIVE_INFINITY), batch.claim);
  const rotations = known ? rotationsAfter(known, batch.rotations, signed) : batch.rotations;
  if (known?.retired || (!isOwn && rotations.length > batch.rotations.length)) throw new Refusal('rollback');
  if (!isOwn) await retireEarlier(tx, device);
  if (!isOwn && known?.device) await clear(tx, workspace.id, known.device, ['revoked', 'quota', 'rate']);
  const log = known ?? (await startLog(tx, workspace.id, signed.chain.keyAt(0), key.id));
  return { ...log, device: key.id, rotations: JSON.stringify(rotations) };
}
