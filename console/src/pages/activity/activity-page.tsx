import { Activity, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RecordPage } from '../../api/types.ts';
import { keyOf, useRecords } from '../../api/use-records.ts';
import { ExportButton } from '../../records/export-button.tsx';
import { SessionRecordRow } from '../../records/record-row.tsx';
import { Empty } from '../../ui/empty.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Page } from '../../ui/page.tsx';
import { Panel } from '../../ui/panel.tsx';
import { Problem } from '../../ui/problem.tsx';
import { useView } from '../../ui/view.ts';
import { VirtualList } from '../../ui/virtual-list.tsx';
import { day } from '../../words/format.ts';
import { FILTERS, Filters } from './filters.tsx';

function Foot({ page: { records, next }, filtered }: { page: RecordPage; filtered: boolean }): ReactNode {
  const reached = Number(next?.split('.')[0]);
  if (next) return <p className="foot">Looking further back{reached ? `, before ${day(reached)}` : ''}…</p>;
  if (records.length > 0) return null;
  return filtered ? (
    <Empty icon={SearchX} title="No record matches">
      Remove a filter. Prompts, output and arguments are never stored, so a search cannot find them.
    </Empty>
  ) : (
    <Empty icon={Activity} title="Nothing is recorded yet">
      Connect an agent with <code>gatelog init</code> and give it a task. Its calls appear here as they happen.
    </Empty>
  );
}

export function ActivityPage(): ReactNode {
  const [view] = useView();
  const filter = Object.fromEntries(FILTERS.map((name) => [name, view[name]]));
  const { query, more, failure } = useRecords(filter);
  return (
    <Page title="Activity" lead="Every record, as it is sealed." actions={<ExportButton log={view.log} />}>
      <Filters />
      <Panel flush>
        <Loaded query={query}>
          {(page) => (
            <>
              <VirtualList items={page.records} keyOf={keyOf} onEnd={more}>
                {(record) => <SessionRecordRow record={record} />}
              </VirtualList>
              {failure ? (
                <Problem error={failure} />
              ) : (
                <Foot page={page} filtered={Object.values(filter).some(Boolean)} />
              )}
            </>
          )}
        </Loaded>
      </Panel>
    </Page>
  );
}
