import { sql } from 'kysely';
import { asNumber, asText } from '../event/json.ts';
import { PATH_OF_DETAILS } from '../ledger/migrations.ts';
import { findRecord, type ShownRecord, shownRecord } from '../ledger/query-records.ts';
import type { Queries } from '../ledger/tables.ts';
import { redact } from '../scan/secrets/redact.ts';
import type { Graph, GraphNode } from './graph/graph.ts';
import { graphOf } from './graph/graph-of.ts';

/** A `file.changed` record, with what its session's graph adds: the prompt's number and record, and a later commit. */
export type FileChange = ShownRecord & { turn?: number; promptRecord?: number };

/** The first node of a kind that is reached by going back from another. */
function above(kind: GraphNode['kind'], id: string, graph: Graph): GraphNode | undefined {
  const parent = graph.edges.find(({ to, kind: edge }) => to === id && edge !== 'approved')?.from;
  if (parent === undefined) return undefined;
  return parent.startsWith(`${kind}:`) ? graph.nodes.find((node) => node.id === parent) : above(kind, parent, graph);
}

/** The latest changes to a file, newest first. It needs the index of a laptop's ledger. */
export async function historyOf(db: Queries, log: number, path: string, limit: number): Promise<FileChange[]> {
  const rows = await db
    .selectFrom('details as d')
    .crossJoin('records as r')
    .select(['r.body', 'd.facts'])
    .where(sql.raw(PATH_OF_DETAILS), '=', redact(path))
    .where('d.log', '=', log)
    .whereRef('r.log', '=', 'd.log')
    .whereRef('r.seq', '=', 'd.seq')
    .where('r.type', '=', 'file.changed')
    .orderBy('d.seq', 'desc')
    .limit(limit)
    .execute();
  const graphs = new Map<string, Graph>();
  const changes: FileChange[] = [];
  for (const record of rows.map(shownRecord)) {
    const { session = '', seq } = record;
    const graph = graphs.get(session) ?? (await graphOf(db, log, session));
    graphs.set(session, graph);
    const id = `change:${seq}`;
    const promptRecord = above('prompt', id, graph)?.seq;
    const prompt = promptRecord === undefined ? undefined : await findRecord(db, log, promptRecord);
    const taken = graph.edges.find(({ from, kind }) => from === id && kind === 'committed');
    const commit = asText(record.commit) ?? taken?.to.slice('commit:'.length);
    changes.push({ ...record, turn: asNumber(prompt?.turn), promptRecord, commit });
  }
  return changes;
}
