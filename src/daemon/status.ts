import { existsSync } from 'node:fs';
import { readConnections } from '../hosts/connections.ts';
import type { Scope } from '../hosts/host.ts';
import { readCheckpoint } from '../ledger/checkpoints.ts';
import { readIdentity, signerOf } from '../ledger/identity.ts';
import { sizeOf } from '../ledger/ledger.ts';
import { spooledFiles } from '../ledger/spool.ts';
import { readingLedger } from '../ledger/with-ledger.ts';
import type { Preset } from '../policy/policy.ts';
import { policiesHere } from '../session/here.ts';
import { ifPossible } from '../system/attempt.ts';
import { VERSION } from '../system/build.ts';
import type { Home } from '../system/home.ts';
import { type TeamStatus, teamStatus } from '../team/device/status.ts';
import { runningDaemon } from './lock.ts';

export interface Status {
  version: string;
  home: string;
  /** The log's verifier key. Null until `init` or the first event. */
  key: string | null;
  daemon: { running: boolean; pid: number | null; build?: string; started?: string };
  connections: { host: string; scope: Scope; file: string }[];
  policy: { preset: Preset; boundaries: number; hash: string; errors: string[] };
  records: number;
  signed: number;
  /** Events that wait for the ledger to be writable. */
  spooled: number;
  /** Those that wait for a person. */
  reviews: number;
  /** Null unless the device has joined one. */
  team: TeamStatus | null;
}

export async function statusOf(home: Home): Promise<Status> {
  const daemon = runningDaemon(home);
  const { policy, hash, sources } = await policiesHere(home);
  const signed = ifPossible(() => readCheckpoint(home).size) ?? 0;
  const counts = await readingLedger(home, (db) => ({
    records: sizeOf(db),
    reviews: db.get<{ open: number }>("SELECT count(*) AS open FROM reviews WHERE status = 'open'")?.open ?? 0,
  }));
  return {
    version: VERSION,
    home: home.folder,
    key: existsSync(home.key) ? signerOf(readIdentity(home)).key.text : null,
    daemon: { running: daemon !== undefined, pid: daemon?.pid ?? null, build: daemon?.build, started: daemon?.started },
    connections: readConnections(home).map(({ host, scope, file }) => ({ host, scope, file })),
    policy: {
      preset: policy.preset,
      boundaries: policy.boundary.length,
      hash,
      errors: sources.flatMap(({ error }) => error ?? []),
    },
    ...counts,
    signed,
    spooled: spooledFiles(home).length,
    team: teamStatus(home, policy, counts.records),
  };
}
