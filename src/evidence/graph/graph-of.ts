import { recordPages } from '../../ledger/query-records.ts';
import type { Queries } from '../../ledger/tables.ts';
import type { Graph } from './graph.ts';
import { Projection } from './projection.ts';

/** One session's graph, from its records alone. Empty for a session that has none. */
export async function graphOf(queries: Queries, log: number, session: string): Promise<Graph> {
  const projection = new Projection();
  for await (const page of recordPages(queries, { log, session })) for (const record of page) projection.take(record);
  return projection.graph();
}
