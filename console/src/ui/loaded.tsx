import type { ReactNode } from 'react';
import { Problem } from './problem.tsx';

interface Props<Data> {
  query: { data?: Data; error: Error | null };
  children(data: Data): ReactNode;
}

/** What was loaded stays in view if a later fetch fails. */
export function Loaded<Data>({ query: { data, error }, children }: Props<Data>): ReactNode {
  if (data !== undefined) return children(data);
  return error ? <Problem error={error} /> : <p className="loading">Loading…</p>;
}
