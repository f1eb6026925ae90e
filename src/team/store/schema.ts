import { MIGRATIONS } from '../../ledger/migrations.ts';
import { WITNESS_MIGRATIONS } from './witness-schema.ts';

/** Most records are of these, so a search finds them without an index. */
export const COMMON_TYPES: readonly string[] = ['tool.requested', 'tool.completed'];
export const IS_UNCOMMON: string = COMMON_TYPES.map((type) => `type <> '${type}'`).join(' AND ');

const TEAM_MIGRATIONS = [
  `
  CREATE TABLE workspaces (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, folded TEXT NOT NULL UNIQUE, identity TEXT NOT NULL,
    settings TEXT NOT NULL, created INTEGER NOT NULL
  );

  CREATE TABLE members (
    id TEXT PRIMARY KEY, workspace TEXT NOT NULL, email TEXT, name TEXT, role TEXT NOT NULL, guards TEXT NOT NULL,
    password TEXT, joined INTEGER, removed INTEGER
  );
  CREATE UNIQUE INDEX members_by_email ON members (workspace, email) WHERE removed IS NULL;

  CREATE TABLE attempts (address TEXT PRIMARY KEY, since INTEGER NOT NULL, count INTEGER NOT NULL);

  CREATE TABLE tokens (hash TEXT PRIMARY KEY, kind TEXT NOT NULL, member TEXT NOT NULL, expires INTEGER NOT NULL);
  CREATE INDEX tokens_by_member ON tokens (member);

  CREATE TABLE keys (
    id TEXT PRIMARY KEY, workspace TEXT NOT NULL, name TEXT NOT NULL, hash TEXT NOT NULL UNIQUE, member TEXT,
    created INTEGER NOT NULL, revoked INTEGER, seen INTEGER, policy INTEGER, renewal INTEGER,
    day INTEGER NOT NULL, used INTEGER NOT NULL
  );
  CREATE INDEX keys_by_workspace ON keys (workspace);

  CREATE TABLE logs (
    id INTEGER PRIMARY KEY, workspace TEXT NOT NULL, origin TEXT NOT NULL, device TEXT, verifier TEXT NOT NULL,
    rotations TEXT NOT NULL, size INTEGER NOT NULL, edge BLOB NOT NULL, checkpoint TEXT, withheld TEXT NOT NULL,
    last INTEGER, gaps INTEGER NOT NULL, retired INTEGER
  );
  CREATE UNIQUE INDEX logs_by_origin ON logs (workspace, origin);
  CREATE INDEX logs_by_device ON logs (device);

  CREATE TABLE workspace_tallies (
    workspace TEXT NOT NULL, hour INTEGER NOT NULL, host TEXT NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL,
    count INTEGER NOT NULL, last INTEGER NOT NULL,
    PRIMARY KEY (workspace, hour, host, kind, name)
  ) WITHOUT ROWID;
  CREATE TABLE fresh_tallies (
    workspace TEXT NOT NULL, hour INTEGER NOT NULL, host TEXT NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL,
    count INTEGER NOT NULL, last INTEGER NOT NULL
  );

  CREATE TABLE policies (
    workspace TEXT NOT NULL, version INTEGER NOT NULL, issued INTEGER NOT NULL, actor TEXT NOT NULL,
    text TEXT NOT NULL, statement TEXT NOT NULL, signature TEXT NOT NULL,
    PRIMARY KEY (workspace, version)
  );

  CREATE TABLE problems (
    workspace TEXT NOT NULL, subject TEXT NOT NULL, kind TEXT NOT NULL, message TEXT NOT NULL,
    since INTEGER, told INTEGER NOT NULL,
    PRIMARY KEY (workspace, subject, kind)
  );

  CREATE TABLE alerts (
    id INTEGER PRIMARY KEY, workspace TEXT NOT NULL, recipient TEXT, message TEXT NOT NULL,
    due INTEGER NOT NULL, attempts INTEGER NOT NULL
  );

  ALTER TABLE records ADD COLUMN workspace TEXT;
  DROP INDEX records_by_time;
  CREATE INDEX records_by_workspace ON records (workspace, time);
  CREATE INDEX crossings_by_workspace ON records (workspace, time) WHERE decision <> 'pass';
  CREATE INDEX types_by_workspace ON records (workspace, type, time) WHERE ${IS_UNCOMMON};

  ALTER TABLE reviews ADD COLUMN asked TEXT;
  ALTER TABLE reviews ADD COLUMN shown TEXT;
  ALTER TABLE reviews ADD COLUMN member TEXT;
  ALTER TABLE reviews ADD COLUMN guards TEXT;
  ALTER TABLE reviews ADD COLUMN attempt TEXT;
  ALTER TABLE reviews ADD COLUMN spent INTEGER;
  CREATE INDEX reviews_by_log ON reviews (log, status);
  CREATE INDEX sessions_by_time ON sessions (updated);
  `,
];

/** A server has the laptop's tables, and its own beside them. Each series is counted alone, and written for SQLite. */
export const SERIES: Record<string, readonly string[]> = {
  ledger: MIGRATIONS,
  team: TEAM_MIGRATIONS,
  witness: WITNESS_MIGRATIONS,
};

/** The same tables in PostgreSQL's words. Text is compared by its bytes, as in SQLite, whatever the locale. */
export const forPostgres = (ddl: string): string =>
  ddl
    // Only a laptop looks a file's history up by its path.
    .replace(/CREATE INDEX details_by_path [^;]*;/, '')
    .replaceAll('INTEGER PRIMARY KEY', 'BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY')
    .replace(/\bINTEGER\b/g, 'BIGINT')
    .replace(/\bBLOB\b/g, 'BYTEA')
    .replace(/\bTEXT\b/g, 'TEXT COLLATE "C"')
    .replaceAll(' WITHOUT ROWID', '');
