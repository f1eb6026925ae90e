// The tables of single sign-on, witnesses, the SIEM's stream, retention and credentials.
import type { Generated } from 'kysely';

export const WITNESS_MIGRATIONS = [
  `
  CREATE TABLE identities (
    issuer TEXT NOT NULL, subject TEXT NOT NULL, workspace TEXT NOT NULL, member TEXT NOT NULL,
    PRIMARY KEY (issuer, subject, workspace)
  );
  CREATE TABLE witnesses (
    id TEXT PRIMARY KEY, workspace TEXT NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL, scope TEXT NOT NULL,
    secret TEXT NOT NULL, heard INTEGER, unrecorded INTEGER NOT NULL, refused INTEGER NOT NULL
  );
  CREATE TABLE sightings (
    id INTEGER PRIMARY KEY, workspace TEXT NOT NULL, witness TEXT NOT NULL, event TEXT NOT NULL, digest TEXT NOT NULL,
    time INTEGER NOT NULL, received INTEGER NOT NULL, what TEXT NOT NULL, actor TEXT NOT NULL, target TEXT NOT NULL,
    member TEXT, acts TEXT NOT NULL, tip TEXT, moved INTEGER NOT NULL, status TEXT NOT NULL, basis TEXT,
    log INTEGER, seq INTEGER, due INTEGER, acknowledger TEXT
  );
  CREATE UNIQUE INDEX sightings_by_event ON sightings (workspace, event);
  CREATE UNIQUE INDEX sightings_by_digest ON sightings (workspace, digest);
  CREATE INDEX sightings_by_time ON sightings (workspace, time);
  CREATE INDEX sightings_by_status ON sightings (workspace, status, id);
  CREATE INDEX sightings_by_tip ON sightings (tip) WHERE tip IS NOT NULL;
  CREATE INDEX sightings_due ON sightings (due) WHERE due IS NOT NULL;
  CREATE TABLE acts (
    log INTEGER NOT NULL, seq INTEGER NOT NULL, request INTEGER NOT NULL, time INTEGER NOT NULL, acts TEXT NOT NULL,
    state TEXT NOT NULL, commits TEXT NOT NULL, fresh INTEGER NOT NULL,
    PRIMARY KEY (log, seq)
  ) WITHOUT ROWID;
  CREATE INDEX acts_by_time ON acts (time);
  CREATE INDEX acts_by_request ON acts (log, request);
  CREATE INDEX acts_fresh ON acts (log) WHERE fresh = 1;
  CREATE TABLE commits (
    hash TEXT NOT NULL, log INTEGER NOT NULL, session TEXT NOT NULL, seq INTEGER NOT NULL,
    PRIMARY KEY (hash, log, session)
  ) WITHOUT ROWID;
  CREATE INDEX commits_by_log ON commits (log, seq);
  CREATE TABLE siems (
    workspace TEXT PRIMARY KEY, origin TEXT NOT NULL, target TEXT NOT NULL, due INTEGER NOT NULL, holder TEXT,
    failures INTEGER NOT NULL, failure TEXT, delivered INTEGER
  );
  CREATE TABLE cursors (
    log INTEGER NOT NULL, kind TEXT NOT NULL, next INTEGER NOT NULL,
    PRIMARY KEY (log, kind)
  ) WITHOUT ROWID;
  CREATE TABLE arrivals (
    log INTEGER NOT NULL, day INTEGER NOT NULL, size INTEGER NOT NULL,
    PRIMARY KEY (log, day), UNIQUE (log, size)
  ) WITHOUT ROWID;
  CREATE TABLE credentials (
    workspace TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL, stored INTEGER NOT NULL,
    PRIMARY KEY (workspace, name)
  );
  CREATE TABLE verdicts (
    device TEXT NOT NULL, operation TEXT NOT NULL, contract TEXT NOT NULL, verdict TEXT NOT NULL,
    PRIMARY KEY (device, operation, contract)
  ) WITHOUT ROWID;
  `,
];

export const WITNESS_KINDS = ['github', 'cloudtrail'] as const;
export const SIGHTING_STATUSES = ['waiting', 'recorded', 'unrecorded', 'refused'] as const;
export const MATCH_BASES = ['commit', 'person', 'time'] as const;

export interface WitnessRow {
  id: string;
  workspace: string;
  kind: (typeof WITNESS_KINDS)[number];
  name: string;
  /** JSON: its `Scope`. */
  scope: string;
  /** Encrypted. */
  secret: string;
  heard: number | null;
  /** When the owners were last told of such a finding. */
  unrecorded: number;
  refused: number;
}

/** Something that a witness saw happen. */
export interface SightingTable {
  id: Generated<number>;
  workspace: string;
  witness: string;
  /** The witness's id for it. */
  event: string;
  /** Of what was signed, since a delivery's id is not. */
  digest: string;
  time: number;
  received: number;
  what: string;
  actor: string;
  target: string;
  member: string | null;
  /** JSON: the acts that would explain it. */
  acts: string;
  /** The commit that a push or a merge led to. */
  tip: string | null;
  /** 1 if a branch that was there moved to `tip`, which is when git prints the commit. */
  moved: number;
  status: (typeof SIGHTING_STATUSES)[number];
  basis: (typeof MATCH_BASES)[number] | null;
  /** The request that explains it, or that was refused. */
  log: number | null;
  seq: number | null;
  /** When to match it next. */
  due: number | null;
  acknowledger: string | null;
}

/** The request or the end of a call that a witness could see. Ingest only adds rows, so it never waits for matching. */
export interface ActRow {
  log: number;
  seq: number;
  /** Equal to `seq` for a request. */
  request: number;
  time: number;
  acts: string;
  /** A request's decision, or an end's outcome. */
  state: string;
  commits: string;
  /** 1 until the sightings around it are due to be matched again. */
  fresh: number;
}

export interface SiemRow {
  workspace: string;
  origin: string;
  /** Encrypted JSON: the address and the headers. */
  target: string;
  /** When the next replica may take it up. `holder` is the last that did. */
  due: number;
  holder: string | null;
  failures: number;
  failure: string | null;
  delivered: number | null;
}

export interface WitnessTables {
  identities: { issuer: string; subject: string; workspace: string; member: string };
  witnesses: WitnessRow;
  sightings: SightingTable;
  acts: ActRow;
  /** The sessions that made or pushed a commit. The hash may be abbreviated. */
  commits: { hash: string; log: number; session: string; seq: number };
  siems: SiemRow;
  /** All of a log below `next` has reached the SIEM, or was erased. */
  cursors: { log: number; kind: 'siem' | 'retention'; next: number };
  /** A log had this size on this day, by the server's clock. */
  arrivals: { log: number; day: number; size: number };
  /** The server's latest word on each operation that a device asked about. */
  verdicts: { device: string; operation: string; contract: string; verdict: string };
  credentials: { workspace: string; name: string; value: string; stored: number };
}
