import { GatelogError } from '../event/error.ts';
import { LOCAL_LOG } from '../ledger/migrations.ts';
import { resolveSession } from '../ledger/query-sessions.ts';
import type { Queries } from '../ledger/tables.ts';

/** The local session whose id is, or starts with, the given text. */
export async function requireSession(db: Queries, given: string): Promise<string> {
  const session = given === '' ? undefined : await resolveSession(db, [LOCAL_LOG], given);
  if (session !== undefined) return session;
  throw new GatelogError('not-found', `There is no session "${given}".`, 'See them with `gatelog sessions`.');
}
