import { newTally, type PastEvent, type Transcript } from '../../event/transcript.ts';
import type { Identity } from '../../ledger/identity.ts';
import { LOCAL_LOG } from '../../ledger/migrations.ts';
import type { Sqlite } from '../../ledger/sqlite.ts';
import { IS_LIVE, Recorded } from './recorded.ts';

const RECENT_MS = 7 * 24 * 60 * 60 * 1000;
/** Keeps `doctor` to a few seconds. The newest transcript is read whatever its size. */
const MAX_BYTES = 256 * 1024 * 1024;

export interface Unrecorded {
  /** How many calls were looked at. */
  calls: number;
  missing: { session: string; cwd: string; time: number }[];
}

/** When the log's first record was made that is not an import. */
export const recordingSince = (db: Sqlite): number | undefined =>
  db.get<{ time: number }>(`SELECT time FROM records WHERE log = ? AND ${IS_LIVE} ORDER BY seq LIMIT 1`, LOCAL_LOG)
    ?.time;

/** The calls in recent transcripts that have no record. */
export function unrecordedCalls(all: readonly Transcript[], db: Sqlite, identity: Identity): Unrecorded {
  const recent = all
    .filter(({ modified }) => Date.now() - modified < RECENT_MS)
    .sort((a, b) => b.modified - a.modified);
  const [recorded, tally] = [new Recorded(db, identity), newTally()];
  const calls = new Set<string>();
  const missing = new Map<string, Unrecorded['missing'][number]>();
  const found = new Set<string>();
  const look = (past: PastEvent): void => {
    const { event, time, id } = past;
    if (event.type !== 'tool.requested' || recorded.isUnderWay(past)) return;
    calls.add(id);
    if (recorded.numberOf(past) !== undefined) found.add(id);
    else missing.set(id, { session: event.session, cwd: event.cwd, time });
  };
  for (const transcript of recent) {
    if (tally.bytes > MAX_BYTES) break;
    for (const past of transcript.read(tally)) if ('event' in past) look(past);
  }
  // A fork's copy of a call counts as recorded if the original is.
  return { calls: calls.size, missing: [...missing].flatMap(([id, call]) => (found.has(id) ? [] : call)) };
}
