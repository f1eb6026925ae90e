import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { path } from '../api/client.ts';
import { keyOf } from '../api/use-records.ts';
import { shortId } from '../words/format.ts';
import type { View } from './view.ts';

interface Look {
  className?: string;
  children?: ReactNode;
}

/** Opens a record beside the page. */
export function RecordLink({ log, seq, className, children }: Look & { log: number; seq: number }): ReactNode {
  const search = (view: View): View => ({ ...view, record: keyOf({ log, seq }) });
  return (
    <Link to="." search={search} resetScroll={false} className={className} activeProps={{}}>
      {children ?? `record ${seq}`}
    </Link>
  );
}

export function SessionLink({ log, session, className, children }: Look & { log: number; session: string }): ReactNode {
  return (
    <Link to={path`/sessions/${log}/${session}`} className={className}>
      {children ?? <span className="mono">{shortId(session)}</span>}
    </Link>
  );
}
