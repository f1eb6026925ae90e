import { sql } from 'kysely';
import type { Queries } from '../../ledger/tables.ts';
import { HOUR_MS } from '../../ledger/tally.ts';
import type { Overview } from '../schemas/overview.ts';

const NOISIEST = 8;

/** `buckets` stretches of `hours` each, from the start of the hour that holds `since`. */
export interface Span {
  since: number;
  hours: number;
  buckets: number;
}

function add(counts: Record<string, number>, name: string, count: number): void {
  counts[name] = (counts[name] ?? 0) + count;
}

export async function overviewOf(db: Queries, logs: readonly number[], span: Span): Promise<Overview> {
  const first = Math.floor(span.since / HOUR_MS);
  const buckets = Array.from({ length: span.buckets }, (_, at) => ({
    start: (first + at * span.hours) * HOUR_MS,
    calls: {},
    verdicts: {},
    gaps: 0,
  }));
  if (logs.length === 0) return { buckets, rules: [] };
  const bucket = sql<number>`(hour - ${sql.lit(first)}) / ${sql.lit(span.hours)}`;
  const rows = await db
    .selectFrom('tallies')
    .select([bucket.as('bucket'), 'kind', 'name', db.fn.sum('count').as('count')])
    .where('hour', '>=', first)
    .where('hour', '<', first + span.hours * span.buckets)
    .where('log', 'in', logs)
    .where('name', '<>', '')
    .groupBy([bucket, 'kind', 'name'])
    .execute();

  const rules = new Map<string, Overview['rules'][number]>();
  for (const row of rows) {
    const [into, count] = [buckets[Number(row.bucket)] as (typeof buckets)[number], Number(row.count)];
    if (row.kind === 'other') into.gaps += count;
    else if (row.kind !== 'rule') add(into[`${row.kind}s`], row.name, count);
    else {
      const [decision = '', rule = ''] = row.name.split(/ (.*)/s);
      const met = rules.get(rule) ?? { rule, total: 0, decisions: {} };
      add(met.decisions, decision, count);
      rules.set(rule, { ...met, total: met.total + count });
    }
  }
  return { buckets, rules: [...rules.values()].sort((a, b) => b.total - a.total).slice(0, NOISIEST) };
}
