import { type RawBuilder, sql } from 'kysely';
import { COMMON_TYPES, IS_UNCOMMON } from '../../team/store/schema.ts';
import type { RecordSearch } from '../schemas/records.ts';
import { anywhere, contains } from './like.ts';
import { FACTS } from './stored-record.ts';

export type Condition = RawBuilder<boolean>;

const MAX_WORDS = 8;

/** Bodies are canonical JSON, so a member has one spelling. Without its first quote, it is found far sooner. */
const hasMember = (name: string, value?: string): Condition =>
  sql`r.body like ${anywhere(`${name}":${value === undefined ? '' : JSON.stringify(value)}`)} escape '!'`;

function hasWord(word: string): Condition {
  const wanted = JSON.stringify(word).slice(1, -1);
  const text = sql`r.type || ' ' || coalesce(r.tool, '') || ' ' || coalesce(r.session, '') || coalesce(${FACTS}, '')`;
  return sql`(${contains(text, wanted)} or (r.decision <> 'pass' and ${contains(sql`r.body`, wanted)}))`;
}

/** The one condition that an index serves, the most telling first. */
export function leadingCondition({ session, decision, rule, type }: RecordSearch): Condition | undefined {
  if (session !== undefined) return sql`r.session = ${session}`;
  const decisions = decision?.split(',');
  // Said outright, since the index of decisions leaves out the calls that passed.
  if (decisions && !decisions.includes('pass')) {
    return sql`r.decision in (${sql.join(decisions)}) and r.decision <> 'pass'`;
  }
  if (rule !== undefined) return leadingCondition({ decision: CROSSED } as RecordSearch);
  return type !== undefined && isWholeType(type) ? sql`r.type = ${type}` : undefined;
}

/** The same across a workspace, whose indexes give records in the order of time. A partial one's terms are said outright. */
export function leadingInWorkspace(workspace: string, { session, decision, rule, type }: RecordSearch): Condition {
  if (session !== undefined) return sql`r.session = ${session} and r.workspace || '' = ${workspace}`;
  const within: Condition = sql`r.workspace = ${workspace}`;
  if (rule !== undefined || decision?.split(',').includes('pass') === false)
    return sql`${within} and r.decision <> 'pass'`;
  if (type === undefined || !isWholeType(type) || COMMON_TYPES.includes(type)) return within;
  return sql`${within} and r.type = ${type} and ${sql.raw(IS_UNCOMMON)}`;
}

const CROSSED = 'watch,flag,ask,hold,approved,wall,block';

const isWholeType = (type: string): boolean => type.includes('.') || type === 'gap';

/** Every condition, each written so that no index serves it: the planner is left with the leading one. */
export function rowConditions(search: RecordSearch): Condition[] {
  const { type, decision, tool, host, rule, verdict, q = '', since, until } = search;
  const conditions: (Condition | false)[] = [
    sql`r.body is not null`,
    type !== undefined && sql`substr(r.type || '.', 1, ${sql.lit(type.length + 1)}) = ${`${type}.`}`,
    decision !== undefined && sql`r.decision || '' in (${sql.join(decision.split(','))})`,
    tool !== undefined && sql`r.tool = ${tool}`,
    host !== undefined && hasMember('host', host),
    verdict !== undefined &&
      sql`substr(r.type, 1, 5) <> 'tool.' and ${hasMember('verdict', verdict === 'any' ? undefined : verdict)}`,
    rule !== undefined && sql`r.body like ${`%rules":[${anywhere(JSON.stringify(rule))}]%`} escape '!'`,
    since !== undefined && sql`r.time + 0 >= ${since}`,
    until !== undefined && sql`r.time + 0 < ${until}`,
  ];
  const words = q.split(/\s+/).filter(Boolean).slice(0, MAX_WORDS);
  return [...conditions.filter((condition) => condition !== false), ...words.map(hasWord)];
}
