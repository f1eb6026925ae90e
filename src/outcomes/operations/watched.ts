import type { OperationRow, TermsRow } from '../../ledger/outcome-rows.ts';
import type { Sqlite } from '../../ledger/sqlite.ts';
import type { StateReader } from '../../session/state.ts';
import type { Expectation } from './expectation.ts';

/** A session's state: the operations that its next stop verifies, and whether each has turned a stop back. */
export const WATCHED = 'operation.watched';
/** A session's state: the contracts that a running call set off, as they stood before it ran. */
export const AWAITED = 'operation.awaited';

export type Held = OperationRow & { expectation?: Expectation };

/** Read directly, since a hook's transaction cannot wait. */
export function heldOperation(db: Sqlite, id: string): Held[] {
  const rows = db.all<OperationRow & TermsRow>('SELECT * FROM operations JOIN terms USING (id) WHERE id = ?', id);
  return rows.map((row) => ({ ...row, expectation: row.terms === null ? undefined : JSON.parse(row.terms) }));
}

export const watchedOperations = (db: Sqlite, state: StateReader): Held[] =>
  state.list(WATCHED).flatMap(([id]) => heldOperation(db, id));
