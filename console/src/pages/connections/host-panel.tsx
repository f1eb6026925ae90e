import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Diagnosis, Traffic } from '../../api/types.ts';
import { Badge } from '../../ui/badge.tsx';
import { Code } from '../../ui/code.tsx';
import { Figures } from '../../ui/facts.tsx';
import { Panel } from '../../ui/panel.tsx';
import { Ago } from '../../ui/time.tsx';
import { amount, plain } from '../../words/format.ts';
import { Findings } from './findings.tsx';

type Setup = Diagnosis['hosts'][number];

function State({ findings }: Setup): ReactNode {
  if (findings.length === 0) return <Badge word="not connected" />;
  const isBroken = findings.some(({ level }) => level === 'fault');
  return isBroken ? <Badge tone="bad" word="needs mending" /> : <Badge tone="good" word="connected" />;
}

function HowToConnect({ findings, command, settings }: Setup): ReactNode {
  return (
    <details open={findings.length === 0}>
      <summary>Set-up</summary>
      <div className="stack">
        <Code text={command} copy />
        <details>
          <summary>The hooks that this adds to {plain(settings.file)}</summary>
          <Code text={settings.snippet} copy />
        </details>
      </div>
    </details>
  );
}

export function HostPanel(props: { name: string; traffic?: Traffic['hosts'][number]; setup?: Setup }): ReactNode {
  const { name: host, traffic, setup } = props;
  const linked = (value: number, type?: string): ReactNode => (
    <Link to="/activity" search={{ host, type }}>
      {amount(value)}
    </Link>
  );
  return (
    <Panel title={plain(setup?.title ?? host)} aside={setup && <State {...setup} />}>
      {traffic ? (
        <Figures
          figures={[
            ['Records in 24 hours', linked(traffic.records)],
            ['Gaps in 24 hours', linked(traffic.gaps, 'gap')],
            ['Last event', <Ago key="last" time={traffic.last} />],
          ]}
        />
      ) : (
        <p className="muted">It has sent no event in the last 90 days.</p>
      )}
      {setup && setup.findings.length > 0 && <Findings findings={setup.findings} />}
      {setup && <HowToConnect {...setup} />}
    </Panel>
  );
}
