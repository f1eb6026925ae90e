import { Link } from '@tanstack/react-router';
import { MessagesSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import { useHas } from '../../api/hooks.ts';
import type { Session } from '../../api/types.ts';
import { useDeviceName } from '../../team/names.ts';
import { Badge } from '../../ui/badge.tsx';
import { Empty } from '../../ui/empty.tsx';
import { SessionLink } from '../../ui/links.tsx';
import { Ago } from '../../ui/time.tsx';
import { count, duration, folderName, plain, shortId } from '../../words/format.ts';

export const lengthOf = ({ started, updated }: Session): string => duration(Date.parse(updated) - Date.parse(started));

function SessionRow({ session }: { session: Session }): ReactNode {
  const { log, host, model, folder, prompts, calls, stops, gaps, updated } = session;
  const device = useDeviceName(log);
  return (
    <SessionLink log={log} session={session.session} className="row session-row">
      <span className="clipped">
        <strong>{[device, folderName(folder)].filter(Boolean).join(' · ') || 'Session'}</strong>{' '}
        <span className="mono muted">{shortId(session.session)}</span>
      </span>
      <span className="muted clipped wide-only">{plain([host, model].filter(Boolean).join(' · '))}</span>
      <span className="muted clipped wide-only">{`${count(prompts, 'prompt')} · ${count(calls, 'call')} · ${lengthOf(session)}`}</span>
      <span className="mark">
        {gaps > 0 && <Badge tone="bad" word={count(gaps, 'gap')} />}
        {stops > 0 && <Badge tone="held" word={count(stops, 'stop')} />}
      </span>
      <span className="number">
        <Ago time={updated} />
      </span>
    </SessionLink>
  );
}

export function SessionRows({ sessions }: { sessions: Session[] }): ReactNode {
  const isTeam = useHas()('team');
  if (sessions.length > 0)
    return sessions.map((each) => <SessionRow key={`${each.log} ${each.session}`} session={each} />);
  return (
    <Empty icon={MessagesSquare} title="No session yet">
      Connect an agent with <code>gatelog init</code>
      {isTeam && (
        <>
          {' '}
          and <Link to="/connections">join its device</Link>
        </>
      )}
      , then start it as you always do.
    </Empty>
  );
}
