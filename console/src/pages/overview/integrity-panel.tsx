import { useMutation, useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { LIVE } from '../../api/cache.ts';
import { get, send } from '../../api/client.ts';
import type { Integrity } from '../../api/types.ts';
import { Facts } from '../../ui/facts.tsx';
import { RecordLink } from '../../ui/links.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Notice, Sentence } from '../../ui/notice.tsx';
import { Panel } from '../../ui/panel.tsx';
import { Ago } from '../../ui/time.tsx';
import { amount, count } from '../../words/format.ts';

function Findings({ size, last }: Integrity): ReactNode {
  if (!last) return <Notice tone="quiet">Checking {count(size, 'record')} against their hashes…</Notice>;
  const { fault, records, signed, anchored, gaps, time } = last;
  const gapLink = (
    <Link to="/activity" search={{ type: 'gap' }}>
      {amount(gaps)}
    </Link>
  );
  const anchors = anchored
    ? `${amount(anchored)} of ${amount(size)}${anchored < size ? '. The others rest on this machine’s key alone.' : ''}`
    : 'none, so the past rests on this machine’s key alone. `gatelog anchor` keeps a checkpoint elsewhere.';
  return (
    <>
      {fault ? (
        <Notice tone="bad">
          <strong>The log does not verify.</strong> <Sentence text={fault.message} />{' '}
          {fault.seq !== undefined && <RecordLink log={fault.log} seq={fault.seq} />}
        </Notice>
      ) : (
        <Notice tone="good">
          <strong>The log is sound.</strong> Checked {count(records, 'record')} <Ago time={time} />.
        </Notice>
      )}
      {!fault && (
        <Facts
          facts={[
            ['Signed', `${amount(signed)} of ${amount(records)}`],
            ['Anchored', <Sentence key="anchors" text={anchors} />],
            ['Gaps', gaps ? gapLink : 'none'],
          ]}
        />
      )}
    </>
  );
}

export function IntegrityPanel(): ReactNode {
  const query = useQuery({
    queryKey: [LIVE, 'integrity'],
    queryFn: () => get<Integrity>('/integrity'),
    refetchInterval: ({ state }) => (state.data?.checking ? 400 : 3000),
  });
  const again = useMutation({ mutationFn: () => send('POST', '/integrity') });
  const checking = query.data?.checking;
  const button = (
    <button type="button" className="small" disabled={checking} onClick={() => again.mutate()}>
      {checking ? 'Checking…' : 'Check again'}
    </button>
  );
  return (
    <Panel title="Integrity" aside={button}>
      <Loaded query={query}>{(integrity) => <Findings {...integrity} />}</Loaded>
    </Panel>
  );
}
