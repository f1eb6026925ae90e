import { type AliasedExpression, sql } from 'kysely';
import type { TallyRow } from '../../ledger/tally.ts';
import type { Access } from '../access.ts';
import { logsOf } from '../route.ts';

export type Tallies = AliasedExpression<Omit<TallyRow, 'log'>, 't'>;

/** The tallies of the caller's logs, or of the one that was asked for, to select from. */
export function talliesFor(access: Access, log?: number): Tallies {
  const summed = log === undefined ? access.workspace?.tallies : undefined;
  const rows = summed ?? access.db.selectFrom('tallies').selectAll().where('log', 'in', logsOf(access, log));
  return sql<Omit<TallyRow, 'log'>>`${rows}`.as('t');
}
