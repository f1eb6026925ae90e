import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { path, send } from '../../api/client.ts';
import { useFetched, useMay } from '../../api/hooks.ts';
import type { Alarm, ApiRecord } from '../../api/types.ts';
import { Reveal } from '../../records/reveal.tsx';
import { Badge } from '../../ui/badge.tsx';
import { Facts, lines } from '../../ui/facts.tsx';
import { RecordLink, SessionLink } from '../../ui/links.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Panel } from '../../ui/panel.tsx';
import { Problem } from '../../ui/problem.tsx';
import { originOf } from '../../words/records.ts';

function Contents({ session: { log, session, folder }, hostile: { origin, tool, seq, rules } }: Alarm): ReactNode {
  const clear = useMutation({ mutationFn: () => send('DELETE', path`/alarms/${log}/${session}/${seq}`) });
  const record = useFetched<ApiRecord>(`/records/${log}/${seq}`).data;
  return (
    <Panel title="Injected instructions" aside={<Badge word="hostile" />}>
      <p>Something that the agent read tries to instruct it, so the session's calls are held to stricter rules.</p>
      <Facts
        facts={[
          ['From', `${originOf(origin)}${tool ? `, through ${tool}` : ''}`],
          ['Found by', lines(rules)],
          ['Folder', lines(folder ? [folder] : [])],
          ['Session', <SessionLink key="session" log={log} session={session} />],
          ['Sealed as', <RecordLink key="record" log={log} seq={seq} />],
        ]}
      />
      {record && <Reveal record={record} />}
      {useMay('decide') && (
        <div className="cluster answer">
          <button type="button" disabled={clear.isPending} onClick={() => clear.mutate()}>
            Clear as a false alarm
          </button>
          <small>If it is real, start a new session.</small>
        </div>
      )}
      <Problem error={clear.error} />
    </Panel>
  );
}

export function AlarmDetail({ alarm }: { alarm?: Alarm }): ReactNode {
  return alarm ? <Contents {...alarm} /> : <Notice tone="quiet">This alarm is no longer raised.</Notice>;
}
