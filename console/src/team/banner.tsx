import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useLive } from '../api/hooks.ts';
import { Notice } from '../ui/notice.tsx';
import { count, plain } from '../words/format.ts';
import type { DeviceProblem, SiemState, SightingPage } from './types.ts';

export const useProblems = (): DeviceProblem[] =>
  useLive<{ problems: DeviceProblem[] }>('/problems').data?.problems ?? [];

/** What is wrong in the workspace, above every page. */
export function Banner(): ReactNode {
  const [first, ...others] = useProblems();
  const { open = 0 } = useLive<SightingPage>('/sightings', { limit: 1 }).data ?? {};
  const failure = useLive<SiemState>('/siem').data?.siem?.failure;
  return (
    <>
      {first && (
        <Notice tone={first.alarm ? 'bad' : 'warn'}>
          {plain(first.message)} {others.length > 0 && `And ${count(others.length, 'more problem')}. `}
          <Link to="/connections">See the devices</Link>
        </Notice>
      )}
      {open > 0 && (
        <Notice tone="warn">
          Witnesses saw {count(open, 'crossing')} with no record, or despite a refusal.{' '}
          <Link to="/witnesses">See the findings</Link>
        </Notice>
      )}
      {failure && <Notice tone="warn">The stream to the SIEM is in trouble. {plain(failure)}</Notice>}
    </>
  );
}
