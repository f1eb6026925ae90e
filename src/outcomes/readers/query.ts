// What the two databases share: how a query gets its values, and what is expected of its rows.
import type { JsonObject } from '../../event/json.ts';
import { count } from '../../event/words.ts';
import { fill, type Values } from '../../policy/placeholders.ts';
import { mismatch } from './content.ts';
import { barred, met, type Sight, unmet } from './reader.ts';

const MAX_ROWS = 1000;

export interface Bound {
  text: string;
  values: string[];
}

/** `mark` writes the nth bound value. As a subquery, the text can be nothing but one query. */
export function bind(query: string, values: Values, mark: (nth: number) => string): Bound {
  const bound: string[] = [];
  const marked = fill(query.trim().replace(/;$/, ''), values, (value) => mark(bound.push(value)));
  return { text: `SELECT * FROM (\n${marked}\n) AS found LIMIT ${MAX_ROWS + 1}`, values: bound };
}

/** There must be `rows` rows, or else at least one, and each must be like `row`. */
export function judgeRows(
  { rows, row }: { rows?: number; row?: JsonObject },
  found: JsonObject[],
  values: Values,
): Sight {
  const gives = `The query gives ${found.length > MAX_ROWS ? `over ${count(MAX_ROWS, 'row')}` : count(found.length, 'row')}`;
  if (rows === undefined ? found.length === 0 : found.length !== rows)
    return unmet(`${gives}, not ${rows ?? 'one or more'}.`);
  const differs = row && found.map((each) => mismatch(row, each, values)).find(Boolean);
  if (row && !differs && found.length > MAX_ROWS) throw barred(`${gives}, too many to compare.`);
  return differs ?? met(`${gives}, as expected.`);
}
