import { asText } from '../event/json.ts';
import type { Body } from '../event/record.ts';

export const HOUR_MS = 3_600_000;

/** A count of one log's records in one hour, kept up as each is sealed, so that no chart reads the records. */
export interface TallyRow {
  /** Hours since the epoch. */
  hour: number;
  log: number;
  host: string;
  /** Each record counts once as a `call`, a `verdict` or `other`. It counts besides under each `rule` that it met. */
  kind: 'call' | 'verdict' | 'other' | 'rule';
  /** The decision, the verdict, `gap`, or the decision and the rule with a space between. */
  name: string;
  count: number;
  /** The time of the latest. */
  last: number;
}

function kindOf({ type, decision = 'pass', verdict }: Body): Pick<TallyRow, 'kind' | 'name'> {
  if (type === 'tool.requested') return { kind: 'call', name: decision };
  const name = asText(verdict);
  return name ? { kind: 'verdict', name } : { kind: 'other', name: type === 'gap' ? type : '' };
}

/** What one record adds to the tallies. */
export function talliesOf(log: number, body: Body): TallyRow[] {
  const { host, decision = 'pass', rules = [] } = body;
  const last = Date.parse(body.time);
  const met = decision === 'pass' ? [] : rules.map((rule) => ({ kind: 'rule' as const, name: `${decision} ${rule}` }));
  return [kindOf(body), ...met].map((what) => ({
    hour: Math.floor(last / HOUR_MS),
    log,
    host,
    ...what,
    count: 1,
    last,
  }));
}
