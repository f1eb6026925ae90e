import { Link } from '@tanstack/react-router';
import { LockOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { send } from '../api/client.ts';
import { useCaller } from '../api/hooks.ts';
import { connected } from '../api/live.ts';
import { presence } from '../api/presence.ts';
import { useStore } from '../api/store.ts';
import { useWaiting } from '../api/use-waiting.ts';
import mark from '../mark.svg';
import { useMenu } from '../pages/all.ts';
import { plain } from '../words/format.ts';

function lock(): void {
  presence.set(undefined);
  void send('DELETE', '/presence');
}

export function Sidebar(): ReactNode {
  const { count } = useWaiting();
  const isLive = useStore(connected);
  return (
    <header className="sidebar">
      <div className="brand">
        <img src={mark} alt="" width={22} height={22} />
        Gatelog
      </div>
      <nav aria-label="Pages">
        {useMenu().map(({ path, title, icon: Icon }) => (
          <Link key={path} to={path} activeOptions={{ exact: path === '/', includeSearch: false }}>
            <Icon size={16} />
            {title}
            {path === '/reviews' && count > 0 && <span className="count">{count}</span>}
          </Link>
        ))}
      </nav>
      <div className="status">
        {useStore(presence) && (
          <button type="button" onClick={lock}>
            <LockOpen size={14} /> Lock
          </button>
        )}
        <span className="cluster muted">
          <span className={`dot ${isLive ? 'good' : 'warn'}`} />
          <span className="clipped">{`${isLive ? 'Live' : 'Offline'} · ${plain(useCaller().data?.place ?? '')}`}</span>
        </span>
      </div>
    </header>
  );
}
