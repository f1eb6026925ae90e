import { type Extras, type Selection, type SignedLog, selectedRows } from '../../ledger/query-bundles.ts';
import { type ShownRecord, shownRecord } from '../../ledger/query-records.ts';

/** Gives an export's text, in pieces. */
export type Exporter = (source: SignedLog, chosen: Selection, extras?: Extras) => AsyncGenerator<string>;

/** The chosen records that still have a body, a page at a time, with their details only if those were asked for. */
export async function* shownPages(
  source: SignedLog,
  chosen: Selection,
  extras?: Extras,
): AsyncGenerator<ShownRecord[]> {
  for await (const rows of selectedRows(source, chosen)) {
    yield rows.flatMap(({ body, facts }) => (body ? shownRecord({ body, facts: extras?.details ? facts : null }) : []));
  }
}

export const jsonLines = (values: object[]): string => values.map((value) => `${JSON.stringify(value)}\n`).join('');
