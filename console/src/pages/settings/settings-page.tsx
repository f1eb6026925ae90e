import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { send } from '../../api/client.ts';
import { useCaller, useHas } from '../../api/hooks.ts';
import { useStore } from '../../api/store.ts';
import { askToNotify, permission } from '../../shell/notifications.ts';
import { setTheme, theme } from '../../shell/theme.ts';
import { useMemberName } from '../../team/names.ts';
import { Choice } from '../../ui/choice.tsx';
import { Facts } from '../../ui/facts.tsx';
import { Page } from '../../ui/page.tsx';
import { Panel } from '../../ui/panel.tsx';
import { Passkeys } from './passkeys.tsx';

const THEMES = { system: 'System', light: 'Light', dark: 'Dark' };

function Notifications(): ReactNode {
  const state = useStore(permission);
  if (state === 'granted') return 'On. A held call raises one while a console tab is open.';
  if (state === 'denied') return "Blocked. Allow them in the browser's settings for this site.";
  return (
    <button type="button" onClick={askToNotify}>
      Notify me of holds
    </button>
  );
}

export function SettingsPage(): ReactNode {
  const has = useHas();
  const signOut = useMutation({
    mutationFn: () => (has('team') ? send('POST', '/sign-out') : send('DELETE', '/caller')),
    onSuccess: () => location.assign('/'),
  });
  const leave = (
    <button type="button" onClick={() => signOut.mutate()}>
      Sign out
    </button>
  );
  const themes = <Choice label="Theme" options={THEMES} value={useStore(theme)} onChange={setTheme} />;
  return (
    <Page title="Settings" actions={leave}>
      <Panel title="This browser">
        <Facts
          facts={[
            ['Theme', themes],
            ['Notifications', <Notifications key="notifications" />],
            ['Keys', 'Press ? to see them.'],
            ['You are', useMemberName(useCaller().data?.actor ?? '')],
          ]}
        />
      </Panel>
      {has('presence') && <Passkeys />}
    </Page>
  );
}
