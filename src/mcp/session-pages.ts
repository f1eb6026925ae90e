import { GatelogError } from '../event/error.ts';
import { asList } from '../event/json.ts';
import type { GraphEdge, GraphNode } from '../evidence/graph/graph.ts';
import { Projection } from '../evidence/graph/projection.ts';
import { LOCAL_LOG } from '../ledger/migrations.ts';
import { bundleFor, type SignedLog } from '../ledger/query-bundles.ts';
import { findRecords, recordPages, type ShownRecord } from '../ledger/query-records.ts';
import { findSessions, resolveSession, type ShownSession } from '../ledger/query-sessions.ts';
import type { Queries } from '../ledger/tables.ts';
import { pageOf } from './page.ts';

const MAX_COMMIT_FILES = 200;
/** More records than a page of a bundle can hold. */
const EXPORT_LOOKAHEAD = 100;

type Item = { seq: number; event?: ShownRecord; node?: GraphNode; edge?: GraphEdge };

async function sessionNamed(db: Queries, given: string): Promise<ShownSession> {
  const session = (await resolveSession(db, [LOCAL_LOG], given)) ?? given;
  const [found] = await findSessions(db, { logs: [LOCAL_LOG], session });
  if (found) return found;
  throw new GatelogError('not-found', `There is no session "${given}".`, 'Find its id with list_sessions.');
}

/** Without the hashes, which tell a reader nothing. An export has them. */
function readable({ commitments, policy, files, ...record }: ShownRecord): ShownRecord {
  const all = asList(files);
  return {
    ...record,
    files: files && all.slice(0, MAX_COMMIT_FILES),
    moreFiles: all.length > MAX_COMMIT_FILES || undefined,
  };
}

/** Each node comes with its record, and each edge with the later of its nodes, so the pages add up to the whole graph. */
export async function sessionPage(db: Queries, given: string, cursor?: number): Promise<object> {
  const summary = await sessionNamed(db, given);
  const projection = new Projection();
  const all: Item[] = [];
  for await (const records of recordPages(db, { log: LOCAL_LOG, session: summary.session })) {
    for (const record of records) {
      projection.take(record);
      all.push({ seq: record.seq, event: readable(record) });
    }
  }
  const { nodes, edges } = projection.graph();
  const seqs = new Map(nodes.map(({ id, seq }) => [id, seq]));
  for (const node of nodes) all.push({ seq: node.seq, node });
  for (const edge of edges) all.push({ seq: Math.max(seqs.get(edge.from) ?? 0, seqs.get(edge.to) ?? 0), edge });
  const { items, next } = pageOf(
    all.sort((a, b) => a.seq - b.seq),
    cursor,
  );
  const graph = { nodes: items.flatMap(({ node }) => node ?? []), edges: items.flatMap(({ edge }) => edge ?? []) };
  return { ...summary, events: items.flatMap(({ event }) => event ?? []), graph, next };
}

/** Each page is a bundle that verifies by itself. Only one that holds the whole session says so. */
export async function exportPage(source: SignedLog, given: string, cursor = 0): Promise<object> {
  const { db, log, checkpoint } = source;
  const { session } = await sessionNamed(db, given);
  const filter = { log, session, after: cursor - 1, before: checkpoint.size };
  const ahead = (await findRecords(db, filter, { limit: EXPORT_LOOKAHEAD, order: 'asc' })).map(({ seq }) => seq);
  const { records } = await bundleFor(source, { kind: 'records', seqs: ahead });
  const seqs = pageOf(records).items.map(({ seq }) => seq);
  const next = ahead[seqs.length];
  const isWhole = cursor === 0 && next === undefined;
  return { bundle: await bundleFor(source, isWhole ? { kind: 'session', session } : { kind: 'records', seqs }), next };
}
