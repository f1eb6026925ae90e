// Times are milliseconds since the epoch.

import type { Generated, Selectable } from 'kysely';
import type { ReviewRow, Tables } from '../../ledger/tables.ts';
import type { TallyRow } from '../../ledger/tally.ts';
import type { WitnessTables } from './witness-schema.ts';

export const ROLES = ['owner', 'reviewer', 'viewer'] as const;
export type Role = (typeof ROLES)[number];

export interface WorkspaceRow {
  id: string;
  name: string;
  /** The name in lower case. */
  folded: string;
  /** JSON: the `Identity` that signs its policy and its own log, and cosigns its devices' logs. */
  identity: string;
  settings: string;
  created: number;
}

/** One person in one workspace. Nothing is shared between workspaces, so no owner can reach into another's. */
export interface MemberRow {
  /** The actor that records carry. */
  id: string;
  workspace: string;
  /** In lower case. Null until an invitation that names none is accepted. */
  email: string | null;
  name: string | null;
  role: Role;
  /** JSON: the roles that boundaries name as `guard`. */
  guards: string;
  password: string | null;
  joined: number | null;
  removed: number | null;
}

/** A device is known by its key. */
export interface KeyRow {
  id: string;
  workspace: string;
  name: string;
  hash: string;
  /** Whose crossings the device's are. Null for a machine that is nobody's own. */
  member: string | null;
  created: number;
  revoked: number | null;
  seen: number | null;
  /** The version that it last said it enforces. */
  policy: number | null;
  /** When an owner let it go on in a new log, until it does. */
  renewal: number | null;
  /** Records taken on `day`, which counts from the epoch. */
  day: number;
  used: number;
}

interface LogTable {
  id: Generated<number>;
  workspace: string;
  origin: string;
  /** The key that sends it. Null for the workspace's own log. */
  device: string | null;
  /** Its first verifier key, and as JSON the rotations since. */
  verifier: string;
  rotations: string;
  size: number;
  /** The tree's right edge: one hash for each level. */
  edge: Uint8Array;
  /** The latest one that all stored records reach, cosigned. */
  checkpoint: string | null;
  /** JSON: ranges of records that came without a body, which no `prune` has explained yet. */
  withheld: string;
  /** When its last record arrived. */
  last: number | null;
  gaps: number;
  /** When another log took its place. */
  retired: number | null;
}
export type LogRow = Selectable<LogTable>;

export interface PolicyRow {
  workspace: string;
  version: number;
  issued: number;
  actor: string;
  text: string;
  statement: string;
  signature: string;
}

export const PROBLEMS = ['fork', 'rollback', 'new-log', 'withheld', 'revoked', 'quota', 'rate'] as const;

export interface ProblemRow {
  workspace: string;
  /** The key that it is about. */
  subject: string;
  kind: (typeof PROBLEMS)[number];
  message: string;
  /** Null once it is over. The row stays, to remember when the owners were last told. */
  since: number | null;
  told: number;
}

export type TeamReviewRow = ReviewRow & {
  /** Whose crossing it is. */
  member: string | null;
  /** JSON: the roles that whoever decides must hold. */
  guards: string | null;
  /** The attempt that spent the approval, and when. */
  attempt: string | null;
  spent: number | null;
};

export type WorkspaceTally = Omit<TallyRow, 'log'> & { workspace: string };

export interface TeamTables extends Tables, WitnessTables {
  records: Tables['records'] & { workspace: string };
  reviews: TeamReviewRow;
  migrations: { series: string; version: number };
  workspaces: WorkspaceRow;
  members: MemberRow;
  /** Passwords tried, by a hash of the workspace and the email address. */
  attempts: { address: string; since: number; count: number };
  tokens: { hash: string; kind: 'invitation' | 'session'; member: string; expires: number };
  keys: KeyRow;
  logs: LogTable;
  workspace_tallies: WorkspaceTally;
  fresh_tallies: WorkspaceTally;
  policies: PolicyRow;
  problems: ProblemRow;
  /** What waits to be sent: to an address, or without one to the workspace's webhook. */
  alerts: {
    id: Generated<number>;
    workspace: string;
    recipient: string | null;
    message: string;
    due: number;
    attempts: number;
  };
}
