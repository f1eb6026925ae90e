import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useLive } from '../../api/hooks.ts';
import type { SessionPage } from '../../api/types.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { Panel } from '../../ui/panel.tsx';
import { SessionRows } from '../sessions/session-rows.tsx';

export function RecentSessions(): ReactNode {
  const query = useLive<SessionPage>('/sessions', { limit: 4 });
  return (
    <Panel title="Recent sessions" flush aside={<Link to="/sessions">All sessions</Link>}>
      <Loaded query={query}>{({ sessions }) => <SessionRows sessions={sessions} />}</Loaded>
    </Panel>
  );
}
