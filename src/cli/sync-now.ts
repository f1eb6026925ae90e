import { stopDaemon } from '../daemon/control.ts';
import { codeOf, GatelogError } from '../event/error.ts';
import { writeCheckpoint } from '../ledger/checkpoints.ts';
import { openLedger } from '../ledger/open.ts';
import { drainSpool } from '../ledger/spool.ts';
import { startSuccessor } from '../ledger/successor.ts';
import type { Home } from '../system/home.ts';
import { checkIn, requireMembership } from '../team/device/check-in.ts';
import { Refused } from '../team/device/client.ts';
import type { Cursor } from '../team/device/cursor.ts';
import { sync } from '../team/device/sync.ts';
import { printAside, shortPath } from './output.ts';
import { EXIT, reportError } from './report-error.ts';

async function signAndSend(home: Home): Promise<Cursor> {
  const ledger = openLedger(home);
  try {
    drainSpool(home, ledger);
    // The ledger keeps why it cannot be signed, and the server hears of that.
    await writeCheckpoint(home, ledger).catch((error) =>
      error instanceof GatelogError ? undefined : Promise.reject(error),
    );
    return await sync(home, ledger, { checksIn: true, insists: true });
  } finally {
    ledger.db.close();
  }
}

/** Sends everything now. A log that the server refuses is archived, and followed by a new one, once an owner allows it. */
export async function syncNow(home: Home): Promise<Cursor> {
  requireMembership(home);
  try {
    return await signAndSend(home);
  } catch (error) {
    if (codeOf(error) !== 'conflict' || !(await checkIn(home))) throw error;
    await stopDaemon(home);
    const archive = shortPath(await startSuccessor(home));
    printAside(`An owner has acknowledged the alarm, so a new log has started. The old one is in ${archive}.`);
    return signAndSend(home);
  }
}

/** A refusal is an answer. An outage means that the command could not run. */
export function reportRefusal(error: unknown): void {
  reportError(error);
  if (error instanceof Refused) process.exitCode = EXIT.no;
}
