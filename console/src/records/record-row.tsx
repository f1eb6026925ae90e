import type { ReactNode } from 'react';
import { useHas } from '../api/hooks.ts';
import type { ApiRecord } from '../api/types.ts';
import { keyOf } from '../api/use-records.ts';
import { useDeviceOf, useMemberName } from '../team/names.ts';
import { Badge } from '../ui/badge.tsx';
import { RecordLink } from '../ui/links.tsx';
import { Clock } from '../ui/time.tsx';
import { plain, shortId } from '../words/format.ts';
import { markOf, summaryOf, titleOf } from '../words/records.ts';
import { RecordIcon } from './record-icon.tsx';

interface Props {
  record: ApiRecord;
  /** How the call ended, where that has no row of its own. */
  end?: ApiRecord;
  /** Fills the last column. */
  children?: ReactNode;
}

export function RecordRow({ record, end, children }: Props): ReactNode {
  const isCall = record.type === 'tool.requested';
  return (
    <RecordLink log={record.log} seq={record.seq} className={`row record-row ${isCall ? '' : 'minor'}`}>
      <Clock time={record.time} />
      <span className="title">
        <RecordIcon record={record} />
        <span className="clipped">{titleOf(record)}</span>
      </span>
      <span className={`subject clipped ${isCall ? 'mono' : ''}`}>{summaryOf(record)}</span>
      <span className="mark">
        {record.rules && <span className="muted clipped">{plain(record.rules.join(', '))}</span>}
        <Badge word={markOf(record)} />
        {end?.type === 'tool.failed' && <Badge word="failed" />}
      </span>
      {children && <span className="last">{children}</span>}
    </RecordLink>
  );
}

export const RecordRows = ({ records }: { records: ApiRecord[] }): ReactNode =>
  records.map((record) => <RecordRow key={keyOf(record)} record={record} />);

function Source({ log, session = '', actor }: ApiRecord): ReactNode {
  const device = useDeviceOf(log);
  const member = useMemberName(device === null ? actor : '');
  if (!useHas()('team')) return <span className="mono muted">{shortId(session)}</span>;
  return <span className="muted clipped source">{device ? plain(device.name) : member}</span>;
}

/** For a list of several sessions' records. */
export const SessionRecordRow = ({ record }: { record: ApiRecord }): ReactNode => (
  <RecordRow record={record}>
    <Source {...record} />
  </RecordRow>
);
