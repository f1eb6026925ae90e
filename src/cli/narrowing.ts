import type { Command } from 'commander';
import type { Queries } from '../ledger/tables.ts';
import { sessionOption, sinceOption } from './options.ts';
import { requireSession } from './require-session.ts';

export interface Narrowing {
  session?: string;
  since?: number;
}

export const narrowingOptions = (command: Command): Command =>
  command.addOption(sessionOption()).addOption(sinceOption());

/** A session that does not exist is an error, since an empty answer would read as a clean one. */
export async function narrowed(queries: Queries, { session, since }: Narrowing): Promise<Narrowing> {
  return { session: session === undefined ? undefined : await requireSession(queries, session), since };
}
