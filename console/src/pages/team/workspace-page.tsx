import type { ReactNode } from 'react';
import { useFetched, useLive } from '../../api/hooks.ts';
import type { Settings, Ways } from '../../team/types.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { Page } from '../../ui/page.tsx';
import { Credentials } from './credentials.tsx';
import { JoinRules } from './join-rules.tsx';
import { Siem } from './siem.tsx';
import { WorkspaceForm } from './workspace-form.tsx';

export function WorkspacePage(): ReactNode {
  const provider = useFetched<Ways>('/sign-in').data?.provider;
  return (
    <Page title="Workspace" lead="What holds for the whole team, beside its policy. Each change is sealed.">
      <Loaded query={useLive<Settings>('/settings')}>
        {(settings) => (
          <>
            <WorkspaceForm settings={settings} />
            <div className="columns two">
              <Credentials />
              <Siem />
            </div>
            {provider && <JoinRules rules={settings.joinRules} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}
