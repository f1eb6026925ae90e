import type { ReactNode } from 'react';
import { path } from '../api/client.ts';
import { useFetched, useHas } from '../api/hooks.ts';
import type { ApiRecord } from '../api/types.ts';
import { Badge } from '../ui/badge.tsx';
import { Code } from '../ui/code.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Loaded } from '../ui/loaded.tsx';
import { useView } from '../ui/view.ts';
import { plain } from '../words/format.ts';
import { markOf, titleOf } from '../words/records.ts';
import { Command } from './effects.tsx';
import { Receipt } from './receipt.tsx';
import { RecordFacts } from './record-facts.tsx';
import { RecordIcon } from './record-icon.tsx';
import { Reveal } from './reveal.tsx';

function Contents({ record }: { record: ApiRecord }): ReactNode {
  const has = useHas();
  return (
    <>
      <h3 className="cluster large">
        <RecordIcon record={record} /> {titleOf(record)} <Badge word={markOf(record)} />
      </h3>
      <Command record={record} />
      <RecordFacts record={record} />
      <Reveal record={record} />
      {has('receipts') && (
        <section className="stack">
          <h3>Receipt</h3>
          <Receipt record={record} />
        </section>
      )}
      <details>
        <summary>As JSON</summary>
        <Code text={JSON.stringify(record, null, 2)} />
      </details>
    </>
  );
}

/** The record that the address names, beside whatever page is open. */
export function RecordSheet(): ReactNode {
  const [{ record: key }, change] = useView();
  const [log = '', seq = ''] = key?.split('.') ?? [];
  const query = useFetched<ApiRecord>(path`/records/${log}/${seq}`, key !== undefined);
  return (
    key && (
      <Dialog sheet title={`Record ${plain(seq)}`} onClose={() => change({ record: undefined })}>
        <Loaded query={query}>{(record) => <Contents key={key} record={record} />}</Loaded>
      </Dialog>
    )
  );
}
