import { FilePen } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { ApiRecord } from '../../api/types.ts';
import { Badge } from '../../ui/badge.tsx';
import { Empty } from '../../ui/empty.tsx';
import { RecordLink } from '../../ui/links.tsx';
import { Clock } from '../../ui/time.tsx';
import { VirtualList } from '../../ui/virtual-list.tsx';
import { count, plain } from '../../words/format.ts';
import { changedFiles } from './changed-files.ts';

export function Files({ records }: { records: ApiRecord[] }): ReactNode {
  const files = useMemo(() => changedFiles(records), [records]);
  if (files.length === 0) {
    return (
      <Empty icon={FilePen} title="No file is known to have changed">
        Paths show here unless the policy keeps no details.
      </Empty>
    );
  }
  return (
    <VirtualList items={files} keyOf={({ path }) => path}>
      {({ path, change, record, times }) => (
        <RecordLink log={record.log} seq={record.seq} className="row item-row">
          <span className="kind">
            <Badge word={change} tone={change === 'deleted' ? 'bad' : undefined} />
          </span>
          <span className="mono clipped">{plain(path)}</span>
          <span className="subject muted">
            {count(times, 'change')}
            {record.author === 'unknown' && ', the last by no call of the session'}
          </span>
          <span className="number">
            <Clock time={record.time} />
          </span>
        </RecordLink>
      )}
    </VirtualList>
  );
}
