import type { Command } from 'commander';
import { GatelogError } from '../event/error.ts';
import { LOCAL_LOG } from '../ledger/migrations.ts';
import { resolveSession } from '../ledger/query-sessions.ts';
import type { Queries } from '../ledger/tables.ts';
import { parseTime, sessionOption } from './options.ts';

export interface Narrowing {
  session?: string;
  since?: number;
}

export const narrowingOptions = (command: Command): Command =>
  command.addOption(sessionOption()).option('--since <time>', 'an age such as 2h or 7d, or a date', parseTime);

/** A session that does not exist is an error, since an empty answer would read as a clean one. */
export async function narrowed(queries: Queries, { session: given, since }: Narrowing): Promise<Narrowing> {
  if (given === undefined) return { since };
  const session = given && (await resolveSession(queries, [LOCAL_LOG], given));
  if (session) return { session, since };
  throw new GatelogError('not-found', `There is no session "${given}".`, 'List them with `gatelog sessions`.');
}
