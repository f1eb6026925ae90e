import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import { send } from '../api/client.ts';
import mark from '../mark.svg';
import { Problem } from '../ui/problem.tsx';
import { plain } from '../words/format.ts';

/** The page around what is shown before anyone is signed in. */
export function Door({ title, lead, children }: { title: string; lead?: string; children: ReactNode }): ReactNode {
  useEffect(() => {
    document.title = `${title} · Gatelog`;
  }, [title]);
  return (
    <main className="door stack roomy">
      <header className="stack tight">
        <img src={mark} alt="" width={40} height={40} />
        <h1>{title}</h1>
        {lead && <p className="muted">{lead}</p>}
      </header>
      <div className="panel padded stack roomy">{children}</div>
    </main>
  );
}

export function ProviderButton({ provider, wish }: { provider: string | null; wish: object }): ReactNode {
  const start = useMutation({
    mutationFn: () => send<{ url: string }>('POST', '/oidc/start', wish),
    onSuccess: ({ url }) => location.assign(url),
  });
  return (
    provider && (
      <div className="stack">
        <button type="button" className="primary" disabled={start.isPending} onClick={() => start.mutate()}>
          Continue with {plain(provider)}
        </button>
        <Problem error={start.error} />
        <small>Or use a local account.</small>
      </div>
    )
  );
}
