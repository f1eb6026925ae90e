import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useLive } from '../../api/hooks.ts';
import type { Fleet } from '../../team/types.ts';
import { Figures } from '../../ui/facts.tsx';
import { Panel } from '../../ui/panel.tsx';
import { amount } from '../../words/format.ts';

export function FleetPanel(): ReactNode {
  const { devices = 0, heard = 0, records = 0, gaps = 0 } = useLive<Fleet>('/fleet').data ?? {};
  return (
    <Panel title="Devices" aside={<Link to="/connections">All devices</Link>}>
      <Figures
        figures={[
          ['Heard in 24 hours', `${amount(heard)} of ${amount(devices)}`],
          ['Records witnessed', amount(records)],
          ['Gaps', amount(gaps)],
        ]}
      />
    </Panel>
  );
}
