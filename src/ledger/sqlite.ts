import { closeSync, existsSync, openSync } from 'node:fs';
import { DatabaseSync, type DatabaseSyncInstance, type StatementSyncInstance } from '@photostructure/sqlite';
import { codeOf } from '../event/error.ts';
import { ifPossible } from '../system/attempt.ts';
import { PRIVATE_FILE } from '../system/files.ts';

export type SqlValue = string | number | Uint8Array | null;

export const IN_MEMORY = ':memory:';

export const isSqliteError = (error: unknown): boolean => codeOf(error) === 'ERR_SQLITE_ERROR';

/** A SQLite connection that prepares each statement once. Hot paths use it directly; reports go through Kysely. */
export class Sqlite {
  readonly connection: DatabaseSyncInstance;
  private readonly statements = new Map<string, StatementSyncInstance>();

  constructor(
    readonly path: string,
    options: { waitMs: number; readOnly?: boolean },
  ) {
    // SQLite gives its side files the mode of the database. Closing a file drops this process's locks on it,
    // so one that exists is left alone.
    if (path !== IN_MEMORY && !options.readOnly && !existsSync(path)) closeSync(openSync(path, 'a', PRIVATE_FILE));
    this.connection = new DatabaseSync(path, { timeout: options.waitMs, readOnly: options.readOnly ?? false });
  }

  private prepared(sql: string): StatementSyncInstance {
    let statement = this.statements.get(sql);
    if (!statement) {
      statement = this.connection.prepare(sql);
      this.statements.set(sql, statement);
    }
    return statement;
  }

  /** Gives the number of rows changed. */
  run(sql: string, ...values: SqlValue[]): number {
    return this.prepared(sql).run(...values).changes;
  }

  all<Row>(sql: string, ...values: SqlValue[]): Row[] {
    return this.prepared(sql).all(...values);
  }

  /** Rows as lists, which the driver makes in half the time. A statement is read in this way or by name, never both. */
  lists<Row extends unknown[]>(sql: string, ...values: SqlValue[]): Row[] {
    const statement = this.prepared(sql);
    statement.setReturnArrays(true);
    return statement.all(...values);
  }

  get<Row>(sql: string, ...values: SqlValue[]): Row | undefined {
    return this.all<Row>(sql, ...values)[0];
  }

  /** Holds the write lock from the start, which orders all processes. Inside another transaction, it joins that one. */
  transact<Value>(work: () => Value): Value {
    return this.within('BEGIN IMMEDIATE', work);
  }

  /** Reads from one snapshot, while others write. */
  snapshot<Value>(work: () => Value): Value {
    return this.within('BEGIN', work);
  }

  private within<Value>(begin: string, work: () => Value): Value {
    if (this.connection.isTransaction) return work();
    this.run(begin);
    try {
      const value = work();
      this.run('COMMIT');
      return value;
    } catch (error) {
      if (this.connection.isTransaction) this.run('ROLLBACK');
      throw error;
    }
  }

  /** Sets how long to wait for another writer. */
  waitFor(milliseconds: number): void {
    this.connection.exec(`PRAGMA busy_timeout = ${milliseconds}`);
  }

  /** The driver keeps a connection until its statements are collected, so a transaction is ended here, with its locks. */
  close(): void {
    if (!this.connection.isOpen) return;
    if (this.connection.isTransaction) ifPossible(() => this.connection.exec('ROLLBACK'));
    this.connection.close();
    this.statements.clear();
  }
}
