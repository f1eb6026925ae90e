import type { ShownRecord } from '../../ledger/query-records.ts';

const ENDS = /^tool\.(completed|failed|denied)$/;

/** A call, from the record that first tells of it to the one that ends it, if there is one. */
export interface PairedCall {
  first: ShownRecord;
  end?: ShownRecord;
}

/** Gives each call once, when it ends. Those that never did come last. */
export async function* pairedCalls(pages: AsyncIterable<ShownRecord[]>): AsyncGenerator<PairedCall[]> {
  const open = new Map<unknown, ShownRecord>();
  for await (const page of pages) {
    yield page.flatMap((record) => {
      if (record.type === 'tool.requested') open.set(record.seq, record);
      if (!ENDS.test(record.type)) return [];
      const first = open.get(record.request) ?? record;
      open.delete(record.request);
      return { first, end: record };
    });
  }
  yield Array.from(open.values(), (first) => ({ first }));
}
