import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useDevices } from '../../team/names.ts';
import { Figures } from '../../ui/facts.tsx';
import { Panel } from '../../ui/panel.tsx';
import { amount, HOUR } from '../../words/format.ts';

export function FleetPanel(): ReactNode {
  const devices = useDevices() ?? [];
  const keyed = devices.filter(({ revoked }) => !revoked);
  const heard = keyed.filter(({ last }) => last && Date.now() - Date.parse(last) < 24 * HOUR);
  return (
    <Panel title="Devices" aside={<Link to="/connections">All devices</Link>}>
      <Figures
        figures={[
          ['Heard in 24 hours', `${amount(heard.length)} of ${amount(keyed.length)}`],
          ['Records witnessed', amount(devices.reduce((sum, { records }) => sum + records, 0))],
          ['Gaps', amount(devices.reduce((sum, { gaps }) => sum + gaps, 0))],
        ]}
      />
    </Panel>
  );
}
