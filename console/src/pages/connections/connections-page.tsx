import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { cache } from '../../api/cache.ts';
import { send } from '../../api/client.ts';
import { useFetched, useHas, useLive } from '../../api/hooks.ts';
import type { Diagnosis, Traffic } from '../../api/types.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { Page } from '../../ui/page.tsx';
import { Panel } from '../../ui/panel.tsx';
import { Problem } from '../../ui/problem.tsx';
import { Devices } from '../team/devices.tsx';
import { Findings } from './findings.tsx';
import { HostPanel } from './host-panel.tsx';

const DOCTOR = '/connections/doctor';

export function ConnectionsPage(): ReactNode {
  const hasDoctor = useHas()('doctor');
  const traffic = useLive<Traffic>('/connections');
  const doctor = useFetched<Diagnosis>(DOCTOR, hasDoctor);
  const probe = useMutation({
    mutationFn: () => send<Diagnosis>('POST', DOCTOR),
    onSuccess: (diagnosis) => cache.setQueryData([DOCTOR], diagnosis),
  });
  const known = doctor.data?.hosts ?? [];
  const button = hasDoctor && (
    <button type="button" disabled={probe.isPending} onClick={() => probe.mutate()}>
      Send a probe
    </button>
  );
  return (
    <Page title="Connections" lead="The agents that report to Gatelog." actions={button}>
      <Problem error={probe.error ?? doctor.error} />
      {useHas()('team') && <Devices />}
      <Loaded query={traffic}>
        {({ hosts }) =>
          [...new Set([...known, ...hosts].map(({ host }) => host))]
            .filter((name) => name !== 'gatelog')
            .map((name) => (
              <HostPanel
                key={name}
                name={name}
                traffic={hosts.find(({ host }) => host === name)}
                setup={known.find(({ host }) => host === name)}
              />
            ))
        }
      </Loaded>
      {doctor.data && (
        <Panel title="This machine">
          <Findings findings={doctor.data.home} />
        </Panel>
      )}
    </Page>
  );
}
