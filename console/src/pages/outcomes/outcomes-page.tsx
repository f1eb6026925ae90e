import { Link } from '@tanstack/react-router';
import { BadgeCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useHas, useLive, useMay } from '../../api/hooks.ts';
import type { Plan, RecordPage } from '../../api/types.ts';
import { keyOf } from '../../api/use-records.ts';
import { SessionRecordRow } from '../../records/record-row.tsx';
import { Empty } from '../../ui/empty.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Page } from '../../ui/page.tsx';
import { Panel } from '../../ui/panel.tsx';
import { ItemRow } from '../reviews/item-row.tsx';
import { planItem } from '../reviews/items.ts';
import { BeginButton } from './begin-button.tsx';
import { Operations } from './operations.tsx';

const CLAIMS = { type: 'claim.judged' };

function RecentClaims(): ReactNode {
  const query = useLive<RecordPage>('/records', { ...CLAIMS, limit: 12 });
  const all = (
    <Link to="/activity" search={CLAIMS}>
      All claims
    </Link>
  );
  const none = (
    <Empty icon={BadgeCheck} title="No claim yet">
      When an agent says that tests pass, or that work is committed or pushed, Gatelog checks it. There is nothing to
      set up.
    </Empty>
  );
  return (
    <Panel title="Claims" flush aside={all}>
      <Loaded query={query}>
        {({ records }) =>
          records.length ? records.map((record) => <SessionRecordRow key={keyOf(record)} record={record} />) : none
        }
      </Loaded>
    </Panel>
  );
}

export function OutcomesPage(): ReactNode {
  const [has, may] = [useHas(), useMay('operate')];
  const { plans = [] } = useLive<{ plans: Plan[] }>('/plans', { status: 'active' }).data ?? {};
  return (
    <Page
      title="Outcomes"
      lead="Whether what was said to be done was done."
      actions={has('outcomes') && may && <BeginButton />}
    >
      <Operations />
      {plans.length > 0 && (
        <Panel title="Plans in force" flush>
          {plans.map((plan) => (
            <ItemRow key={plan.id} item={planItem(plan)} />
          ))}
        </Panel>
      )}
      <RecentClaims />
    </Page>
  );
}
