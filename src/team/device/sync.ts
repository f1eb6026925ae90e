import { GatelogError } from '../../event/error.ts';
import { readCheckpoint, UNSIGNABLE } from '../../ledger/checkpoints.ts';
import type { Ledger } from '../../ledger/ledger.ts';
import { policyOf } from '../../policy/team-source.ts';
import { parseCheckpoint } from '../../proof/checkpoint.ts';
import { cosignedAt } from '../../proof/cosignature.ts';
import { parseVerifierKey } from '../../proof/verifier-key.ts';
import { ifPossible } from '../../system/attempt.ts';
import type { Home } from '../../system/home.ts';
import { type Batch, batchReply } from '../protocol.ts';
import { checkIn, requireMembership } from './check-in.ts';
import { exchange, Refused } from './client.ts';
import { type Cursor, readCursor, writeCursor } from './cursor.ts';
import { nextBatch } from './next-batch.ts';

const BATCH_MS = 30_000;
/** A server may move the cursor without taking anything, but not for ever. */
const MAX_CORRECTIONS = 10;

export interface Round {
  /** Whether to ask for the policy first. */
  checksIn: boolean;
  /** Whether to have the server cosign, even if the cursor says that it has everything. */
  insists: boolean;
}

function requireCosigned(note: string, { checkpoint }: Batch, verifier: string): void {
  const cosigned = note.startsWith(checkpoint) ? ifPossible(() => parseCheckpoint(note)) : undefined;
  if (cosigned && cosignedAt(cosigned, parseVerifierKey(verifier)) !== undefined) return;
  throw new Refused('bad-proof', 'The checkpoint is not cosigned by the workspace that was joined.', 'Tell an owner.');
}

/** Moves `cursor` on, and stores it, with each batch. */
async function sendAll(home: Home, ledger: Ledger, cursor: Cursor): Promise<void> {
  for (let corrections = 0; corrections <= MAX_CORRECTIONS; ) {
    const membership = requireMembership(home);
    const batch = nextBatch(home, ledger, cursor.size, {
      key: membership.key,
      details: policyOf(membership).posture.details,
    });
    const { size, cosigned } = await exchange(membership, {
      path: '/me/records',
      body: batch,
      reply: batchReply,
      withinMs: BATCH_MS,
    });
    if (cosigned) requireCosigned(cosigned, batch, membership.verifier);
    if (size <= cursor.size || size > cursor.size + batch.records.length) corrections++;
    Object.assign(cursor, { size }, cosigned && { cosigned, synced: new Date().toISOString(), problem: undefined });
    writeCursor(home, cursor);
    if (cosigned) return;
  }
  throw new GatelogError(
    'unavailable',
    'The team server takes no records, and gives no cause.',
    'Tell whoever runs it.',
  );
}

/** Sends all that is signed. It is safe beside another round. What stops it is thrown, and kept for `status`. */
export async function sync(home: Home, ledger: Ledger, { checksIn, insists }: Round): Promise<Cursor> {
  const stored = (): Cursor => readCursor(home, requireMembership(home).verifier, ledger.identity.origin);
  try {
    const unsignable = ledger.meta(UNSIGNABLE);
    if (checksIn) await checkIn(home, { unsignable: unsignable !== undefined });
    if (unsignable) {
      throw new Refused(
        'conflict',
        `The log cannot be signed, so it cannot be sent. ${unsignable}`,
        'An owner must acknowledge a new log.',
      );
    }
    const cursor = stored();
    if (insists || cursor.problem || cursor.size !== readCheckpoint(home).size) await sendAll(home, ledger, cursor);
    return cursor;
  } catch (error) {
    if (error instanceof GatelogError)
      ifPossible(() => writeCursor(home, { ...stored(), problem: `${error.message} ${error.hint}` }));
    throw error;
  }
}
