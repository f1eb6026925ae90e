import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { ApiRecord } from '../api/types.ts';
import { useDeviceName } from '../team/names.ts';
import { type Fact, Facts } from '../ui/facts.tsx';
import { RecordLink, SessionLink } from '../ui/links.tsx';
import { capital, duration, moment, plain } from '../words/format.ts';
import { listIn } from '../words/records.ts';
import { effectFacts, SHOWN_DETAILS } from './effects.tsx';

/** Ids and hashes, which say nothing to a reader, and fields that are shown in their own way. */
const UNLISTED = 'v log seq time session review details commitments policy call prompt damaged'.split(' ');

/** Fields that hold the `seq` of other records. */
const CITING = ['request', 'about', 'evidence', 'reply'];

function shownValue(log: number, name: string, value: unknown): ReactNode {
  if (name.endsWith('Ms') && typeof value === 'number') return duration(value);
  const items = [value].flat();
  if (CITING.includes(name) && items.every((item) => typeof item === 'number')) {
    return items.length > 0 && items.map((seq) => <RecordLink key={seq} log={log} seq={seq} className="spaced" />);
  }
  return items.some((item) => typeof item === 'object') ? JSON.stringify(value) : listIn(items).join(', ');
}

const labelOf = (name: string): string =>
  capital(name.replace(/Ms$/, '').replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`));

export function RecordFacts({ record }: { record: ApiRecord }): ReactNode {
  const { log, session, review, details = {} } = record;
  const others = [
    ...Object.entries(details).filter(([name]) => !SHOWN_DETAILS.includes(name)),
    ...Object.entries(record).filter(([name]) => !UNLISTED.includes(name)),
  ];
  const reviewLink = review && (
    <Link to="/reviews" search={{ item: review }} className="mono">
      {plain(review)}
    </Link>
  );
  const facts: Fact[] = [
    ...effectFacts(record),
    ['Time', moment(Date.parse(record.time))],
    ['Device', useDeviceName(log)],
    ['Session', session && <SessionLink log={log} session={session} />],
    ['Review', reviewLink],
    ...[...new Map(others)].map(([name, value]): Fact => [labelOf(name), shownValue(log, name, value)]),
  ];
  return <Facts facts={facts} />;
}
