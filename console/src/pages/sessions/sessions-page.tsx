import type { ReactNode } from 'react';
import type { SessionPage } from '../../api/types.ts';
import { usePages } from '../../api/use-pages.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { More } from '../../ui/more.tsx';
import { Page } from '../../ui/page.tsx';
import { Panel } from '../../ui/panel.tsx';
import { SessionRows } from './session-rows.tsx';

export function SessionsPage(): ReactNode {
  const query = usePages<SessionPage>('/sessions', 'until');
  return (
    <Page title="Sessions" lead="The most recently active first.">
      <Panel flush>
        <Loaded query={query}>{(pages) => <SessionRows sessions={pages.flatMap(({ sessions }) => sessions)} />}</Loaded>
        <More query={query} />
      </Panel>
    </Page>
  );
}
