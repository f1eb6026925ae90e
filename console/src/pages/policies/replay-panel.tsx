import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { send } from '../../api/client.ts';
import type { Replay } from '../../api/types.ts';
import { keyOf } from '../../api/use-records.ts';
import { Badge } from '../../ui/badge.tsx';
import { Select } from '../../ui/choice.tsx';
import { Figures } from '../../ui/facts.tsx';
import { RecordLink } from '../../ui/links.tsx';
import { Panel } from '../../ui/panel.tsx';
import { Problem } from '../../ui/problem.tsx';
import { amount, count, plain } from '../../words/format.ts';
import { subjectOf, titleOf } from '../../words/records.ts';

const DAYS = { 7: 'The last 7 days', 30: 'The last 30 days', 10000: 'All history' };

function BoundaryResult({ name, response, matched, unknown, examples }: Replay['boundaries'][number]): ReactNode {
  return (
    <div className="stack tight">
      <div className="cluster">
        <strong>{plain(name)}</strong> <Badge word={response} />
        <small>{`${amount(matched)} matched${unknown ? `, ${amount(unknown)} cannot be told` : ''}`}</small>
      </div>
      {examples.map((record) => (
        <RecordLink key={keyOf(record)} log={record.log} seq={record.seq} className="mono clipped">
          {subjectOf(record) || titleOf(record)}
        </RecordLink>
      ))}
    </div>
  );
}

function Result({ calls, stopped, newlyStopped, unknown, boundaries }: Replay): ReactNode {
  return (
    <>
      <Figures
        figures={[
          ['Calls', amount(calls)],
          ['Would stop', amount(stopped)],
          ['Of those, ran', amount(newlyStopped)],
          ['Cannot tell', amount(unknown)],
        ]}
      />
      {unknown > 0 && (
        <small>
          For {count(unknown, 'call')}, too little is stored: a command's arguments are kept only if it met a rule, and
          of an address only the host.
        </small>
      )}
      {boundaries.map((boundary) => (
        <BoundaryResult key={`${boundary.name} ${boundary.response}`} {...boundary} />
      ))}
    </>
  );
}

export function ReplayPanel({ text }: { text: string }): ReactNode {
  const [days, setDays] = useState('30');
  const replay = useMutation({
    mutationFn: (asked: { text: string; days: string }) => send<Replay>('POST', '/policy/replay', asked),
  });
  const isCurrent = replay.variables?.text === text && replay.variables.days === days;
  return (
    <Panel title="Replay over history">
      <div className="cluster">
        <Select label="How far back" options={DAYS} value={days} onChange={setDays} />
        <button type="button" disabled={replay.isPending} onClick={() => replay.mutate({ text, days })}>
          {replay.isPending ? 'Replaying…' : 'Replay'}
        </button>
      </div>
      <Problem error={isCurrent && replay.error} />
      {isCurrent && replay.data ? (
        <Result {...replay.data} />
      ) : (
        <small>See what the draft's boundaries would have stopped.</small>
      )}
    </Panel>
  );
}
