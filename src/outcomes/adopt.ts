// The command line and the MCP server do not know which session calls them. The hook that sees the call end does.
import type { EventOf } from '../event/event.ts';
import type { Sqlite } from '../ledger/sqlite.ts';
import type { Situation } from '../session/decider.ts';
import { callsGatelog } from './own-calls.ts';

const MAX_CANDIDATES = 100;

export type CallEnd = EventOf<'tool.completed' | 'tool.failed'>;

const NEW = { operations: "status <> 'cancelled'", plans: "status = 'proposed'" };

/**
 * The ids of what this call made: they began while it ran, and its output names them. Where a call to Gatelog hid its
 * output, all that began in the project while it ran.
 */
export function madeBy(
  table: keyof typeof NEW,
  db: Sqlite,
  { analysis, place }: Situation,
  { call, result }: CallEnd,
  request?: number,
): string[] {
  if (call.class !== 'shell' && call.class !== 'mcp') return [];
  const isOwn = callsGatelog(call, analysis);
  if (request === undefined && !isOwn) return [];
  const sql = `SELECT id, project FROM ${table} JOIN terms USING (id) WHERE session IS NULL AND ${NEW[table]} AND seq > ?`;
  const unowned = db
    .all<{ id: string; project: string }>(`${sql} ORDER BY seq DESC LIMIT ${MAX_CANDIDATES}`, request ?? -1)
    .reverse();
  if (unowned.length === 0) return [];
  const output = JSON.stringify(result.output);
  const named = unowned.filter(({ id }) => output.includes(id));
  const mayHide = isOwn && request !== undefined && call.class === 'shell' && named.length === 0;
  const isHere = ({ project }: { project: string }): boolean =>
    `${project}/`.startsWith(`${place.root}/`) || place.project.includes(project);
  return (mayHide ? unowned.filter(isHere) : named).map(({ id }) => id);
}
