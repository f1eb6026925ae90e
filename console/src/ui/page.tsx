import { type ReactNode, useEffect } from 'react';
import { useWaiting } from '../api/use-waiting.ts';

interface Props {
  title: string;
  lead?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, lead, actions, children }: Props): ReactNode {
  const { count } = useWaiting();
  useEffect(() => {
    document.title = `${count ? `(${count}) ` : ''}${title} · Gatelog`;
  }, [title, count]);
  return (
    <div className="stack roomy">
      <div className="page-head">
        <div>
          <h1>{title}</h1>
          {lead && <p className="muted">{lead}</p>}
        </div>
        <div className="cluster">{actions}</div>
      </div>
      {children}
    </div>
  );
}
