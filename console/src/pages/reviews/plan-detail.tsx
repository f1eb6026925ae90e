import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { path, send } from '../../api/client.ts';
import { useLive, useMay } from '../../api/hooks.ts';
import type { Plan } from '../../api/types.ts';
import { Badge } from '../../ui/badge.tsx';
import { type Fact, Facts, lines } from '../../ui/facts.tsx';
import { SessionLink } from '../../ui/links.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Panel } from '../../ui/panel.tsx';
import { Problem } from '../../ui/problem.tsx';
import { PATTERNS } from '../policies/boundary-dialog.tsx';

function Contents({ plan }: { plan: Plan }): ReactNode {
  const { id, log, status, title, session, project, decider } = plan;
  const { mutate, isPending, error } = useMutation({
    mutationFn: (act: string) => send('POST', path`/plans/${id}/${act}`),
  });
  const facts: Fact[] = [
    ['The agent says', title],
    ...PATTERNS.map(({ kind, label }): Fact => [label, lines(plan[kind] ?? [])]),
    ['Project', project],
    ['Holds', session ? <SessionLink log={log} session={session} /> : 'every session of the project'],
    ['Confirmed by', decider],
  ];
  return (
    <Panel title="A plan" aside={<Badge word={status} />}>
      <Facts facts={facts} />
      {useMay('decide') && status !== 'ended' && (
        <div className="stack answer">
          <p className="muted">While a plan is in force, any other call with a side effect is refused.</p>
          <div className="cluster">
            {status === 'proposed' && (
              <button type="button" className="primary" disabled={isPending} onClick={() => mutate('confirm')}>
                Confirm the plan
              </button>
            )}
            <button type="button" className="danger" disabled={isPending} onClick={() => mutate('end')}>
              {status === 'proposed' ? 'Turn it down' : 'End the plan'}
            </button>
          </div>
        </div>
      )}
      <Problem error={error} />
    </Panel>
  );
}

export function PlanDetail({ id }: { id: string }): ReactNode {
  return <Loaded query={useLive<Plan>(path`/plans/${id}`)}>{(plan) => <Contents plan={plan} />}</Loaded>;
}
