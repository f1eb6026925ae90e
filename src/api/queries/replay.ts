import { interrupts } from '../../event/decision.ts';
import { asObject } from '../../event/json.ts';
import { type Recalled, recall } from '../../guard/replay.ts';
import { STOPPING_DECISIONS } from '../../ledger/session-summary.ts';
import type { Queries } from '../../ledger/tables.ts';
import type { Boundary } from '../../policy/schema.ts';
import type { Replay } from '../schemas/policy.ts';
import type { ApiRecord } from '../schemas/records.ts';
import { searchRecords } from './search-records.ts';

const EXAMPLES = 5;
const MAX_REMEMBERED = 50_000;

export interface Replaying {
  boundaries: Boundary[];
  since: number;
  userHome: string;
}

async function* callsSince(db: Queries, logs: readonly number[], since: number): AsyncGenerator<ApiRecord> {
  let cursor: string | undefined;
  do {
    const page = await searchRecords(db, { logs }, { type: 'tool', since, order: 'desc', limit: 1000, cursor });
    // A call that waited and was approved is sealed twice.
    yield* page.records.filter(({ type, decision }) => type === 'tool.requested' && decision !== 'approved');
    cursor = page.next;
  } while (cursor);
}

/** Holds recorded calls to a draft's boundaries. It reads every call, so keep it off a thread that serves requests. */
export async function replayBoundaries(db: Queries, logs: readonly number[], given: Replaying): Promise<Replay> {
  const { boundaries, since, userHome } = given;
  const rows = boundaries.map(({ name, response }) => ({ name, response, matched: 0, unknown: 0, examples: [] }));
  const result: Replay = { calls: 0, stopped: 0, newlyStopped: 0, unknown: 0, boundaries: rows };
  const remembered = new Map<string, Recalled[]>();
  for await (const record of callsSince(db, logs, since)) {
    const call = {
      tool: record.tool ?? '',
      class: String(record.class),
      details: record.details && asObject(record.details),
    };
    const key = JSON.stringify(call);
    const known = remembered.get(key);
    const answers = known ?? boundaries.map(recall(call, userHome));
    if (remembered.size < MAX_REMEMBERED) remembered.set(key, answers);
    for (const [at, row] of result.boundaries.entries()) {
      if (answers[at] === 'unknown') row.unknown++;
      if (answers[at] !== 'matched') continue;
      row.matched++;
      if (!known && row.examples.length < EXAMPLES) row.examples.push(record);
    }
    const stopping = rows.flatMap(({ response }, at) => (interrupts(response) ? [answers[at]] : []));
    const stops = stopping.includes('matched');
    result.calls++;
    result.stopped += Number(stops);
    result.newlyStopped += Number(stops && !STOPPING_DECISIONS.includes(record.decision ?? ''));
    result.unknown += Number(!stops && stopping.includes('unknown'));
  }
  return result;
}
