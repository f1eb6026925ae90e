// The heavy work, which runs in a worker thread.
import { homedir } from 'node:os';
import { pipeline } from 'node:stream/promises';
import { sentAnchors } from '../../evidence/anchors/gather.ts';
import { EXPORTERS } from '../../evidence/export/formats.ts';
import { graphOf } from '../../evidence/graph/graph-of.ts';
import { readIdentity } from '../../ledger/identity.ts';
import { LOCAL_LOG } from '../../ledger/migrations.ts';
import { withSignedLog } from '../../ledger/signed-log.ts';
import { type Queries, queriesOn } from '../../ledger/tables.ts';
import { type Verification, verifyLedger } from '../../ledger/verify.ts';
import { readingLedger } from '../../ledger/with-ledger.ts';
import type { Boundary } from '../../policy/schema.ts';
import type { Home } from '../../system/home.ts';
import { replayBoundaries } from '../queries/replay.ts';
import type { Exporting, Graph, Revealed, Usage } from '../schemas/evidence.ts';
import type { Replay } from '../schemas/policy.ts';
import type { Session } from '../schemas/sessions.ts';
import { revealRecord, usageOf } from './from-transcripts.ts';

const reading = <Value>(home: Home, work: (db: Queries) => Promise<Value>): Promise<Value> =>
  readingLedger(home, (db) => work(queriesOn(db)));

export const JOBS = {
  /** Against the anchors as they were sent: an open page must not keep fetching from a remote. */
  verify: async (home: Home): Promise<Verification> =>
    verifyLedger(home, { anchors: sentAnchors(home, readIdentity(home).origin) }),

  graph: (home: Home, session: string): Promise<Graph> => reading(home, (db) => graphOf(db, LOCAL_LOG, session)),

  usage: (home: Home, session: Session): Promise<Usage> => reading(home, (db) => usageOf(db, session)),

  reveal: (home: Home, seq: number): Promise<Revealed> => reading(home, (db) => revealRecord(db, seq)),

  replay: (home: Home, boundaries: Boundary[], since: number): Promise<Replay> =>
    reading(home, (db) => replayBoundaries(db, [LOCAL_LOG], { boundaries, since, userHome: homedir() })),

  /** Writes to the thread's standard output, which waits for a slow reader. */
  export: (home: Home, { format, session, details }: Exporting): Promise<void> =>
    withSignedLog(home, (source) => {
      const chosen = session === undefined ? ({ kind: 'log' } as const) : ({ kind: 'session', session } as const);
      const extras = { details, anchors: sentAnchors(home, source.checkpoint.origin) };
      return pipeline(EXPORTERS[format](source, chosen, extras), process.stdout, { end: false });
    }),
};

export type Jobs = typeof JOBS;
