import { Kysely, type SqliteDatabase, SqliteDialect } from 'kysely';
import type { Columns } from './columns.ts';
import type { OperationRow, PlanRow, TermsRow } from './outcome-rows.ts';
import type { Sqlite } from './sqlite.ts';
import type { TallyRow } from './tally.ts';

export type ReviewStatus = 'open' | 'approved' | 'rejected' | 'used';

export interface ReviewRow {
  id: string;
  /** The record of the call that opened it. */
  log: number;
  seq: number;
  session: string;
  /** A keyed hash of what makes a request identical. */
  request: string;
  response: 'flag' | 'hold';
  guard: string | null;
  status: ReviewStatus;
  opened: number;
  decided: number | null;
  decider: string | null;
  note: string | null;
  /** Only on a team server: the body and the details of a held call, as its device gave them when it asked. */
  asked?: string | null;
  shown?: string | null;
}

/** The tables that reports read. */
export interface Tables {
  records: Columns & { log: number; seq: number; leaf: Uint8Array; body: string | null };
  details: { log: number; seq: number; salt: string; facts: string | null };
  subtrees: { log: number; level: number; position: number; hash: Uint8Array };
  sessions: { log: number; session: string; updated: number; summary: string };
  tallies: TallyRow;
  reviews: ReviewRow;
  operations: OperationRow;
  plans: PlanRow;
  terms: TermsRow;
}

export type Queries = Kysely<Tables>;

/** Kysely over an open connection, which stays the caller's to close. */
export function queriesOn<Schema = Tables>({ connection }: Sqlite): Kysely<Schema> {
  const database: SqliteDatabase = {
    close: () => undefined,
    prepare(sql) {
      const statement = connection.prepare(sql);
      return {
        reader: statement.columns().length > 0,
        all: (values) => statement.all(...values),
        run: (values) => statement.run(...values),
        iterate: (values) => statement.iterate(...values),
      };
    },
  };
  return new Kysely<Schema>({ dialect: new SqliteDialect({ database }) });
}
