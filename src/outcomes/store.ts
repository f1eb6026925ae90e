import type { Draft } from '../event/record.ts';
import type { TermsRow } from '../ledger/outcome-rows.ts';
import type { Queries } from '../ledger/tables.ts';

/** One step of an operation or a plan: what to seal, and the terms to keep beside it. */
export interface Step {
  records: Draft[];
  terms?: TermsRow;
}

/** Where operations and plans are kept: a laptop's ledger, or a team's database. */
export interface OutcomeStore {
  queries: Queries;
  /** The logs whose operations and plans it may see. */
  logs: readonly number[];
  /** In one transaction, which also keeps up the rows: see `operationAfter` and `planAfter`. */
  seal(step: Step, stamp: { session?: string; actor?: string }): Promise<void>;
}

export type OutcomeReading = Pick<OutcomeStore, 'queries' | 'logs'>;

/** Where an operation or a plan is made. */
export interface Site {
  /** The top of the working tree, else the folder. */
  folder: string;
  /** The same for all worktrees of a repository. */
  project: string;
}

export const isoTime = (milliseconds: number): string => new Date(milliseconds).toISOString();
