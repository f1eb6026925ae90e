import { sql } from 'kysely';
import { HOUR_MS, type TallyRow, talliesOf } from '../../ledger/tally.ts';
import type { Access } from '../access.ts';
import { logsOf } from '../route.ts';
import type { Overview } from '../schemas/overview.ts';
import { rejectedWaits } from './rejected-waits.ts';
import { talliesFor } from './tallies.ts';

const NOISIEST = 8;

/** `buckets` stretches of `hours` each, from the start of the hour that holds `since`. */
export interface Span {
  since: number;
  hours: number;
  buckets: number;
}

type Count = Pick<TallyRow, 'kind' | 'name' | 'count'> & { bucket: number };

function add(counts: Record<string, number>, name: string, count: number): void {
  counts[name] = (counts[name] ?? 0) + count;
}

/** A held call is sealed again when it is approved, or rejected while it waits. It counts once, as held. */
async function countsIn(access: Access, log: number | undefined, first: number, span: Span): Promise<Count[]> {
  const end = first + span.hours * span.buckets;
  const bucket = sql<number>`(hour - ${sql.lit(first)}) / ${sql.lit(span.hours)}`;
  const rows = await access.db
    .selectFrom(talliesFor(access, log))
    .select([bucket.as('bucket'), 'kind', 'name', sql<number>`sum(count)`.as('count')])
    .where('hour', '>=', first)
    .where('hour', '<', end)
    .where('name', 'not in', ['', 'approved'])
    .where('name', 'not like', 'approved %')
    .groupBy([bucket, 'kind', 'name'])
    .execute();
  const counts = new Map(
    rows.map((row) => [`${row.bucket} ${row.kind} ${row.name}`, { ...row, count: Number(row.count) }]),
  );
  for (const body of await rejectedWaits(access.db, logsOf(access, log), first * HOUR_MS, end * HOUR_MS)) {
    for (const { hour, kind, name } of talliesOf(0, body)) {
      const counted = counts.get(`${Math.floor((hour - first) / span.hours)} ${kind} ${name}`);
      if (counted) counted.count--;
    }
  }
  return [...counts.values()].filter(({ count }) => count > 0);
}

export async function overviewOf(access: Access, log: number | undefined, span: Span): Promise<Overview> {
  const first = Math.floor(span.since / HOUR_MS);
  const buckets = Array.from({ length: span.buckets }, (_, at) => ({
    start: (first + at * span.hours) * HOUR_MS,
    calls: {},
    verdicts: {},
    gaps: 0,
  }));
  const rules = new Map<string, Overview['rules'][number]>();
  for (const row of await countsIn(access, log, first, span)) {
    const [into, count] = [buckets[Number(row.bucket)] as (typeof buckets)[number], row.count];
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
