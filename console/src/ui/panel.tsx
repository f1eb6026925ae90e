import type { ReactNode } from 'react';

interface Props {
  title?: string;
  aside?: ReactNode;
  /** Its content runs to the edges, as a list does. */
  flush?: boolean;
  children: ReactNode;
}

export function Panel({ title, aside, flush, children }: Props): ReactNode {
  return (
    <section className="panel">
      {title && (
        <header>
          <h2>{title}</h2>
          {aside && <div className="cluster">{aside}</div>}
        </header>
      )}
      <div className={flush ? undefined : 'padded stack'}>{children}</div>
    </section>
  );
}
