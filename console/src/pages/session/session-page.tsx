import { Link, useParams } from '@tanstack/react-router';
import { lazy, type ReactNode, Suspense, useEffect, useMemo } from 'react';
import { path } from '../../api/client.ts';
import { useHas, useLive } from '../../api/hooks.ts';
import type { Session } from '../../api/types.ts';
import { useRecords } from '../../api/use-records.ts';
import { ExportButton } from '../../records/export-button.tsx';
import { useDeviceName } from '../../team/names.ts';
import { Choice } from '../../ui/choice.tsx';
import { Figures } from '../../ui/facts.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Page } from '../../ui/page.tsx';
import { Panel } from '../../ui/panel.tsx';
import { Problem } from '../../ui/problem.tsx';
import { useView } from '../../ui/view.ts';
import { amount, folderName, moment, plain, shortId } from '../../words/format.ts';
import { lengthOf } from '../sessions/session-rows.tsx';
import { Claims } from './claims.tsx';
import { Exposure } from './exposure.tsx';
import { Files } from './files.tsx';
import { Timeline } from './timeline.tsx';
import { UsageTable } from './usage-table.tsx';

const Provenance = lazy(async () => ({ default: (await import('./provenance.tsx')).Provenance }));

const PAGE_RECORDS = 1000;
/** More than this many are loaded only when asked for. */
const USUAL_RECORDS = 20_000;

function Tabs({ session }: { session: Session }): ReactNode {
  const [{ tab = 'timeline' }, change] = useView();
  const has = useHas();
  const { query, more, failure } = useRecords({ log: session.log, session: session.session }, PAGE_RECORDS);
  const records = useMemo(() => query.data?.records.toReversed(), [query.data]);
  const isLong = (records?.length ?? 0) >= USUAL_RECORDS;
  useEffect(() => void (isLong || more?.()), [isLong, more]);
  const tabs = {
    timeline: 'Timeline',
    files: 'Files',
    claims: 'Claims',
    ...(has('graph') && { provenance: 'Provenance' }),
    ...(has('usage') && { usage: 'Usage' }),
  };
  const OfRecords = tab === 'files' ? Files : tab === 'claims' ? Claims : Timeline;
  return (
    <>
      <div className="cluster spread">
        <Choice label="View" options={tabs} value={tab} onChange={(chosen) => change({ tab: chosen })} />
        {isLong && query.data?.next && (
          <button type="button" disabled={!more} onClick={more}>
            Load earlier records ({amount(records?.length ?? 0)} of {amount(session.records)} shown)
          </button>
        )}
      </div>
      <Problem error={failure} />
      <Panel flush>
        <Suspense>
          {tab === 'provenance' && <Provenance session={session} />}
          {tab === 'usage' && <UsageTable session={session} records={records ?? []} />}
          {tab !== 'provenance' && tab !== 'usage' && (
            <Loaded query={{ data: records, error: query.error }}>{(all) => <OfRecords records={all} />}</Loaded>
          )}
        </Suspense>
      </Panel>
    </>
  );
}

function Contents({ session }: { session: Session }): ReactNode {
  const { log, session: id, host, model, folder, started, ended, prompts, calls, stops, gaps } = session;
  const actions = (
    <>
      <Link to="/activity" search={{ log, session: id }} className="button">
        Search its records
      </Link>
      <ExportButton log={log} session={id} />
    </>
  );
  const lead = plain(
    [useDeviceName(session.log), folder, host, model, moment(Date.parse(started)), ended && 'ended']
      .filter(Boolean)
      .join(' · '),
  );
  return (
    <Page title={`${folderName(folder) ?? 'Session'} ${shortId(id)}`} lead={lead} actions={actions}>
      <Figures
        figures={[
          ['Prompts', amount(prompts)],
          ['Calls', amount(calls)],
          ['Stops', amount(stops)],
          ['Gaps', amount(gaps)],
          ['Length', lengthOf(session)],
        ]}
      />
      <Exposure log={log} session={id} />
      <Tabs key={`${log} ${id}`} session={session} />
    </Page>
  );
}

export function SessionPage(): ReactNode {
  const { log = '', session = '' } = useParams({ strict: false });
  const query = useLive<Session>(path`/sessions/${log}/${session}`);
  return <Loaded query={query}>{(found) => <Contents session={found} />}</Loaded>;
}
