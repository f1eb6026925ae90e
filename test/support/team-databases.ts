import { afterAll, describe } from 'vitest';
import { type Postgres, startPostgres } from './postgres.ts';
import { newSqliteFile } from './team.ts';

/** Defines the same tests for SQLite and for PostgreSQL. `newDatabase` gives an empty one, inside a test. */
export function onBothDatabases(define: (newDatabase: () => Promise<string>) => void): void {
  describe('on SQLite', () => define(async () => newSqliteFile()));
  describe('on PostgreSQL', () => {
    let cluster: Postgres | undefined;
    let made = 0;
    afterAll(() => cluster?.stop());
    define(async () => {
      cluster ??= await startPostgres();
      await cluster.query(`CREATE DATABASE team${++made}`);
      return cluster.connectionString.replace(/postgres$/, `team${made}`);
    });
  });
}
