import { RESTORE_HINT } from '../ledger/checkpoints.ts';

export const MAKE_WRITABLE =
  'Make the home and its files writable: check their owner, their permissions and their disk.';

/** What mends a ledger that cannot be written, from the words of the error. */
export function repairFor(problem: string): string {
  if (/is full|ENOSPC|I\/O/.test(problem)) return 'Free some disk space. What waits in the spool is then sealed.';
  if (/is locked/.test(problem)) return 'Close the program that holds it open, such as a database browser.';
  if (/malformed|not a database|no such (table|column)/.test(problem))
    return `Restore it from a backup. ${RESTORE_HINT}`;
  return MAKE_WRITABLE;
}
