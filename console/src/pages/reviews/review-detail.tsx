import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { path } from '../../api/client.ts';
import { useLive } from '../../api/hooks.ts';
import type { ApiRecord, RecordPage, Review } from '../../api/types.ts';
import { Command, effectFacts } from '../../records/effects.tsx';
import { RecordRows } from '../../records/record-row.tsx';
import { Reveal } from '../../records/reveal.tsx';
import { useDeviceName } from '../../team/names.ts';
import { Badge } from '../../ui/badge.tsx';
import { type Fact, Facts } from '../../ui/facts.tsx';
import { RecordLink, SessionLink } from '../../ui/links.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Panel } from '../../ui/panel.tsx';
import { plain } from '../../words/format.ts';
import { Exposure } from '../session/exposure.tsx';
import { Answer } from './answer.tsx';
import { reviewItem } from './items.ts';
import { Why } from './why.tsx';

const BEFORE = 8;
const TELLING = /^(tool\.requested|prompt\.|finding\.|claim\.)/;

function WhatLedToIt({ log, session, seq, time }: ApiRecord): ReactNode {
  const params = { log, session, cursor: `${Date.parse(time)}.${log}.${seq}`, limit: 5 * BEFORE };
  const { records = [] } = useLive<RecordPage>('/records', params).data ?? {};
  const before = records.filter(({ type }) => TELLING.test(type)).slice(0, BEFORE);
  const whole = session && (
    <SessionLink log={log} session={session}>
      The whole session
    </SessionLink>
  );
  return (
    before.length > 0 && (
      <Panel title="What led to it" flush aside={whole}>
        <RecordRows records={before.toReversed()} />
      </Panel>
    )
  );
}

function Contents({ review }: { review: Review }): ReactNode {
  const { log, session, guard, record } = review;
  const { title, mark } = reviewItem(review);
  const tool = record.tool && (
    <Link to="/activity" search={{ tool: record.tool }}>
      {plain(record.tool)}
    </Link>
  );
  const facts: Fact[] = [
    ['Why', <Why key="why" rules={record.rules ?? []} />],
    ['Device', useDeviceName(log)],
    ['Tool', tool],
    ...effectFacts(record),
    ['Who decides', review.status === 'open' && guard],
    ['Sealed as', <RecordLink key="record" log={log} seq={record.seq} />],
  ];
  return (
    <div className="stack roomy">
      <Panel title={title} aside={<Badge word={mark} />}>
        <Command record={record} />
        <Facts facts={facts} />
        <Exposure log={log} session={session} />
        <Reveal record={record} />
        <Answer review={review} />
      </Panel>
      <WhatLedToIt {...record} />
    </div>
  );
}

export function ReviewDetail({ id }: { id: string }): ReactNode {
  return <Loaded query={useLive<Review>(path`/reviews/${id}`)}>{(review) => <Contents review={review} />}</Loaded>;
}
