import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { path, send } from '../../api/client.ts';
import { useLive, useMay } from '../../api/hooks.ts';
import { useProblems } from '../../team/banner.tsx';
import type { Device, DeviceProblem } from '../../team/types.ts';
import { Action } from '../../ui/action.tsx';
import { Badge } from '../../ui/badge.tsx';
import { Panel } from '../../ui/panel.tsx';
import { Ago } from '../../ui/time.tsx';
import { amount, plain } from '../../words/format.ts';
import { DeviceList } from './device-list.tsx';

function ProblemRow({ device, kind, message, since, alarm }: DeviceProblem): ReactNode {
  return (
    <div className="row cluster">
      <Badge tone={alarm ? 'bad' : 'warn'} word={kind} />
      <span className="grow">{plain(message)}</span>
      <Ago time={since} />
      {useMay('manage') && (
        <Action
          label="Acknowledge"
          title="Acknowledge this problem"
          submit={alarm ? 'Let it go on' : 'Dismiss'}
          act={() => send('POST', path`/problems/${device}/${kind}/acknowledge`)}
        >
          <p>{plain(message)}</p>
          <p className="muted">
            {alarm
              ? 'Go on only if you know why, such as after a restore from backup. The device then starts a new log. What was witnessed of the old one stays, and your decision is sealed.'
              : 'It comes back if the cause lasts.'}
          </p>
        </Action>
      )}
    </div>
  );
}

export function Devices(): ReactNode {
  const problems = useProblems();
  const current =
    useLive<{ versions: { version: number }[] }>('/policy/versions', { limit: 1 }).data?.versions[0]?.version ?? 0;
  const linked = ({ logs }: Device, value: number, type?: string): ReactNode =>
    value > 0 ? (
      <Link to="/activity" search={{ log: String(logs.at(-1)), type }}>
        {amount(value)}
      </Link>
    ) : (
      '0'
    );
  function policy({ policy: version, revoked }: Device): ReactNode {
    if (revoked || version === null) return <Badge word={revoked ? 'revoked' : 'not joined'} />;
    return (
      <Badge
        tone={version < current ? 'warn' : 'good'}
        word={`version ${version}${version < current ? ` of ${current}` : ''}`}
      />
    );
  }
  return (
    <>
      {problems.length > 0 && (
        <Panel title="Problems" flush>
          {problems.map((problem) => (
            <ProblemRow key={`${problem.device} ${problem.kind}`} {...problem} />
          ))}
        </Panel>
      )}
      <DeviceList
        title="Devices"
        columns={{
          'Last record': ({ last }) => (last ? <Ago time={last} /> : <span className="muted">never</span>),
          Policy: policy,
          Records: (device) => linked(device, device.records),
          Gaps: (device) => linked(device, device.gaps, 'gap'),
        }}
      />
    </>
  );
}
