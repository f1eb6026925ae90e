import { sql } from 'kysely';
import type { Queries } from '../../ledger/tables.ts';
import type { RecordPage, RecordSearch } from '../schemas/records.ts';
import { type Condition, leadingCondition, leadingInWorkspace, rowConditions } from './record-filters.ts';
import { apiRecord, type StoredRecord, selectRecords } from './stored-record.ts';

/** How many records one request looks at. It bounds the time of any search, whatever the size of the log. */
export const WINDOW = 10_000;

type Position = Pick<StoredRecord, 'time' | 'log' | 'seq'>;

/** The index that a search walks along. */
interface Walk {
  keys: (keyof Position)[];
  conditions: Condition[];
  /** Its two ends. An index takes one bound a side, so a cursor or the window's edge replaces these. */
  ends?: Record<'<' | '>', Condition>;
}

export interface Scope {
  logs: readonly number[];
  /** On a team's server. `logs` is then one of the workspace's logs, or all of them. */
  workspace?: string;
}

function inOneLog({ logs: [log], workspace }: Scope, search: RecordSearch, leading?: Condition): Condition[] {
  const byDecision = leading && search.session === undefined && (search.decision ?? search.rule);
  if (!byDecision) return [sql`r.log = ${log}`, leading ?? sql`true`];
  // Several decisions come out of their index unsorted, so SQLite would rather walk the whole log in order. On a server
  // that is right, since the index holds every other log's too.
  return workspace ? [sql`r.log = ${log}`] : [sql`r.log + 0 = ${log}`, leading];
}

/** One log is walked in its own order. Several logs, or a stretch of a laptop's time, are walked by time. */
function walkOf(scope: Scope, search: RecordSearch): Walk {
  const [{ logs, workspace }, { since, until }] = [scope, search];
  const leading = leadingCondition(search);
  if (logs.length === 1 && (leading || workspace || (since ?? until) === undefined)) {
    return { keys: ['seq'], conditions: inOneLog(scope, search, leading) };
  }
  const ends: Walk['ends'] = {
    '>': sql`r.time >= ${since ?? 0}`,
    '<': sql`r.time < ${until ?? Number.MAX_SAFE_INTEGER}`,
  };
  const conditions: Condition[] = workspace
    ? [leadingInWorkspace(workspace, search)]
    : [sql`r.log + 0 in (${sql.join(logs)})`, leading ?? sql`true`];
  return { keys: ['time', 'log', 'seq'], conditions, ends };
}

/** The first key is also compared alone, since that is what an index can use. */
function compare({ keys }: Walk, side: '<' | '>', inclusive: boolean, position: Position): Condition {
  const [columns, values] = [keys.map((key) => sql.ref(`r.${key}`)), keys.map((key) => position[key])];
  const whole = sql`(${sql.join(columns)}) ${sql.raw(inclusive ? `${side}=` : side)} (${sql.join(values)})`;
  return sql`${columns[0]} ${sql.raw(`${side}=`)} ${values[0]} and ${whole}`;
}

const cursorOf = ({ time, log, seq }: Position): string => `${Math.trunc(Number(time)) || 0}.${log}.${seq}`;

function positionOf(cursor: string): Position {
  const [time = 0, log = 0, seq = 0] = cursor.split('.').map(Number);
  return { time, log, seq };
}

/** One page of matching records. It ends early, with a cursor, where the window does. */
export async function searchRecords(db: Queries, scope: Scope, search: RecordSearch): Promise<RecordPage> {
  if (scope.logs.length === 0) return { records: [] };
  const { order, limit, cursor } = search;
  const [onward, back] = order === 'desc' ? (['<', '>'] as const) : (['>', '<'] as const);
  const walk = walkOf(scope, search);
  const endAt = (side: '<' | '>'): Condition => walk.ends?.[side] ?? sql`true`;
  const ahead = [...walk.conditions, cursor ? compare(walk, onward, false, positionOf(cursor)) : endAt(onward)];
  const ordered = walk.keys.reduce((query, key) => query.orderBy(`r.${key}`, order), selectRecords(db));
  const meeting = (conditions: Condition[]): typeof ordered =>
    ordered.where(sql<boolean>`${sql.join(conditions, sql` and `)}`);

  const keys = walk.keys.map((key) => `r.${key}` as const);
  const last = await meeting([...ahead, endAt(back)])
    .clearSelect()
    .select(keys)
    .offset(WINDOW)
    .limit(1)
    .executeTakeFirst();
  const edge = last && { ...positionOf(''), ...last };
  const inWindow = edge ? compare(walk, back, true, edge) : endAt(back);
  const rows = await meeting([...ahead, inWindow, ...rowConditions(search)])
    .limit(limit + 1)
    .execute();
  const end = rows.length > limit ? rows[limit - 1] : edge;
  return { records: rows.slice(0, limit).map(apiRecord), next: end && cursorOf(end) };
}
