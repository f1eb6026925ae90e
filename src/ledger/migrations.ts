import { GatelogError } from '../event/error.ts';
import type { Sqlite } from './sqlite.ts';

/** A laptop holds one log. A team server holds many, in the same tables. */
export const LOCAL_LOG = 1;

/** Indexed where it lies, so that erasing a record's details also takes its path out of the index. */
export const PATH_OF_DETAILS = "(CASE WHEN json_valid(facts) THEN facts ->> 'path' END)";

/** The ledger's format version is the number of these that have run. A released one never changes. */
export const MIGRATIONS = [
  `
  CREATE TABLE records (
    log INTEGER NOT NULL, seq INTEGER NOT NULL, leaf BLOB NOT NULL, body TEXT,
    time INTEGER, type TEXT, session TEXT, tool TEXT, decision TEXT,
    PRIMARY KEY (log, seq)
  );
  CREATE INDEX records_by_session ON records (session, log, seq);
  CREATE INDEX records_by_type ON records (type, log, seq);
  CREATE INDEX records_by_time ON records (time);
  CREATE INDEX records_by_decision ON records (decision, log, seq) WHERE decision <> 'pass';

  CREATE TABLE details (
    log INTEGER NOT NULL, seq INTEGER NOT NULL, salt TEXT NOT NULL, facts TEXT,
    PRIMARY KEY (log, seq)
  ) WITHOUT ROWID;
  CREATE INDEX details_by_path ON details (${PATH_OF_DETAILS}) WHERE ${PATH_OF_DETAILS} IS NOT NULL;

  CREATE TABLE subtrees (
    log INTEGER NOT NULL, level INTEGER NOT NULL, position INTEGER NOT NULL, hash BLOB NOT NULL,
    PRIMARY KEY (log, level, position)
  ) WITHOUT ROWID;

  CREATE TABLE sessions (
    log INTEGER NOT NULL, session TEXT NOT NULL, updated INTEGER NOT NULL, summary TEXT NOT NULL,
    PRIMARY KEY (session, log)
  ) WITHOUT ROWID;

  CREATE TABLE tallies (
    hour INTEGER NOT NULL, log INTEGER NOT NULL, host TEXT NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL,
    count INTEGER NOT NULL, last INTEGER NOT NULL,
    PRIMARY KEY (hour, log, host, kind, name)
  ) WITHOUT ROWID;

  CREATE TABLE reviews (
    id TEXT PRIMARY KEY, log INTEGER NOT NULL, seq INTEGER NOT NULL, session TEXT NOT NULL, request TEXT NOT NULL,
    response TEXT NOT NULL, guard TEXT, status TEXT NOT NULL, opened INTEGER NOT NULL,
    decided INTEGER, decider TEXT, note TEXT
  );
  CREATE INDEX reviews_by_request ON reviews (request);
  CREATE INDEX reviews_by_status ON reviews (status, opened);

  CREATE TABLE operations (
    id TEXT PRIMARY KEY, log INTEGER NOT NULL, seq INTEGER NOT NULL, session TEXT, opened INTEGER NOT NULL,
    updated INTEGER NOT NULL, contract TEXT NOT NULL, status TEXT NOT NULL, receipt INTEGER, due INTEGER
  );
  CREATE INDEX operations_by_session ON operations (session, seq);
  CREATE INDEX operations_by_status ON operations (status, opened);

  CREATE TABLE plans (
    id TEXT PRIMARY KEY, log INTEGER NOT NULL, seq INTEGER NOT NULL, session TEXT, opened INTEGER NOT NULL,
    updated INTEGER NOT NULL, status TEXT NOT NULL, decider TEXT
  );
  CREATE INDEX plans_by_status ON plans (status, session);

  CREATE TABLE terms (id TEXT PRIMARY KEY, project TEXT NOT NULL, terms TEXT) WITHOUT ROWID;

  CREATE TABLE state (
    session TEXT NOT NULL, kind TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL,
    UNIQUE (session, kind, key)
  );

  CREATE TABLE deliveries (
    key TEXT PRIMARY KEY, time INTEGER NOT NULL, decision BLOB, payload TEXT, channels TEXT, refusal BLOB
  ) WITHOUT ROWID;
  CREATE INDEX deliveries_by_payload ON deliveries (payload);

  CREATE TABLE imported (key TEXT PRIMARY KEY, seq INTEGER NOT NULL) WITHOUT ROWID;

  CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
  `,
];

export function versionOf(db: Sqlite): number {
  const version = db.get<{ user_version: number }>('PRAGMA user_version')?.user_version ?? 0;
  if (version <= MIGRATIONS.length) return version;
  throw new GatelogError('storage', `${db.path} was written by a newer Gatelog.`, 'Upgrade: npx gatelog@latest init');
}

/** Safe when many processes start together. `created` runs under the write lock, if the database is new. */
export function migrate(db: Sqlite, created?: () => void): void {
  if (versionOf(db) === MIGRATIONS.length) return;
  db.transact(() => {
    const version = versionOf(db);
    for (const migration of MIGRATIONS.slice(version)) db.connection.exec(migration);
    db.connection.exec(`PRAGMA user_version = ${MIGRATIONS.length}`);
    if (version === 0) created?.();
  });
}
