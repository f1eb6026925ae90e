import type { Json } from '../../event/json.ts';
import { type Exporter, shownPages } from './shown.ts';

const COLUMNS = (
  'seq time type host actor workspace environment session agent prompt call tool class server model ' +
  'decision wouldHave rules review outcome exitCode durationMs imported'
).split(' ');

/**
 * Where a formula could start: a spreadsheet skips blanks first, and some read full-width signs as these. One that
 * splits rows at semicolons or tabs pays no heed to our quotes, so a cell may also start after those or a line end.
 */
const FORMULA = /^(?=[\t\r\n]|\s*[=+\-@＝＋－＠])|(?<=[;\t\r\n])(?=(?:[^\S\t\r\n]|")*[=+\-@＝＋－＠])/g;

/** A cell of RFC 4180. */
export function csvCell(value: Json | undefined): string {
  if (value === undefined || value === null) return '';
  if (typeof value === 'boolean' || (typeof value === 'number' && value >= 0)) return String(value);
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return `"${text.replace(FORMULA, "'").replaceAll('"', '""')}"`;
}

export const csv: Exporter = async function* (source, chosen, extras) {
  const named = extras?.details ? [...COLUMNS, 'details'] : COLUMNS;
  yield `${[...named, 'other'].join(',')}\r\n`;
  for await (const page of shownPages(source, chosen, extras)) {
    const rows = page.map(({ v: _, commitments: __, ...fields }) => {
      const cells = named.map((name) => (name === 'rules' ? fields.rules?.join('; ') : fields[name]));
      const other = Object.entries(fields).filter(([name]) => !named.includes(name));
      return [...cells, other.length > 0 ? Object.fromEntries(other) : undefined];
    });
    yield rows.map((row) => `${row.map(csvCell).join(',')}\r\n`).join('');
  }
};
