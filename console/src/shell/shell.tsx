import { Outlet, useLocation } from '@tanstack/react-router';
import { type ReactNode, useEffect } from 'react';
import { codeOf } from '../../../src/event/error.ts';
import { useCaller, useHas } from '../api/hooks.ts';
import { connected, followChanges } from '../api/live.ts';
import { useStore } from '../api/store.ts';
import { RecordSheet } from '../records/record-sheet.tsx';
import { Banner } from '../team/banner.tsx';
import { Invitation } from '../team/invitation.tsx';
import { Notice } from '../ui/notice.tsx';
import { useNotifications } from './notifications.ts';
import { Shortcuts } from './shortcuts.tsx';
import { Sidebar } from './sidebar.tsx';
import { SignedOut } from './signed-out.tsx';
import { UnlockDialog } from './unlock-dialog.tsx';

function SignedIn(): ReactNode {
  useEffect(followChanges, []);
  useNotifications();
  const isTeam = useHas()('team');
  return (
    <div className="shell">
      <a className="skip" href="#page">
        Skip to the page
      </a>
      <Sidebar />
      <main id="page" tabIndex={-1} className="stack roomy">
        {!useStore(connected) && (
          <Notice tone="warn">
            The server cannot be reached, so this page is not up to date.{' '}
            {!isTeam && (
              <>
                <code>gatelog console</code> starts it again.
              </>
            )}
          </Notice>
        )}
        {isTeam && <Banner />}
        <Outlet />
      </main>
      <RecordSheet />
      <UnlockDialog />
      <Shortcuts />
    </div>
  );
}

export function Shell(): ReactNode {
  const { data, error } = useCaller();
  if (useLocation().pathname === '/invitation') return <Invitation />;
  if (error && (!data || codeOf(error) === 'unknown-caller')) return <SignedOut error={error} />;
  return data && <SignedIn />;
}
