import { BadgeCheck } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { asList, asObject, asText, type Json } from '../../../../src/event/json.ts';
import type { ApiRecord } from '../../api/types.ts';
import { Badge } from '../../ui/badge.tsx';
import { Empty } from '../../ui/empty.tsx';
import { RecordLink } from '../../ui/links.tsx';
import { Clock } from '../../ui/time.tsx';
import { plain } from '../../words/format.ts';
import { claimOf, subjectOf, titleOf } from '../../words/records.ts';

function checksOf({ checks, exitCode }: ApiRecord): string {
  const each = asList(checks as Json).map((check) => {
    const { kind, outcome, counts } = asObject(check);
    const figures = Object.entries(asObject(counts)).flatMap(([name, count]) => (count ? `${count} ${name}` : []));
    return `${kind} ${outcome}${figures.length ? ` (${figures.join(', ')})` : ''}`;
  });
  return plain([...each, ...(typeof exitCode === 'number' ? [`exit ${exitCode}`] : [])].join(', '));
}

function Evidence({ verdict, bySeq }: { verdict: ApiRecord; bySeq: Map<unknown, ApiRecord> }): ReactNode {
  const { log, evidence, commit, details } = verdict;
  const result = bySeq.get(evidence);
  const call = bySeq.get(result?.request) ?? result;
  const told = asText(details?.finding) ?? (typeof commit === 'string' ? `Commit ${commit.slice(0, 8)}` : undefined);
  if (typeof evidence !== 'number') return <span className="muted">{plain(told ?? 'No call shows it.')}</span>;
  return (
    <span>
      <RecordLink log={log} seq={evidence} className="mono">
        {call && (subjectOf(call) || titleOf(call))}
      </RecordLink>{' '}
      <span className="muted">{result && checksOf(result)}</span>
    </span>
  );
}

/** Each verdict, beside what it rests on. */
export function Claims({ records }: { records: ApiRecord[] }): ReactNode {
  const bySeq = useMemo(() => new Map<unknown, ApiRecord>(records.map((record) => [record.seq, record])), [records]);
  const verdicts = records.filter(({ verdict, type }) => verdict || type === 'claim.retracted');
  if (verdicts.length === 0) {
    return (
      <Empty icon={BadgeCheck} title="The agent has claimed nothing">
        When a reply says that tests pass, or that work is committed or pushed, its verdict shows here.
      </Empty>
    );
  }
  return verdicts.map((record) => (
    <div key={record.seq} className="row claim-row">
      <span>
        <Badge word={asText(record.verdict) ?? 'retracted'} />
      </span>
      <span>
        <RecordLink log={record.log} seq={record.seq}>
          {claimOf(record)}
        </RecordLink>{' '}
        <small>{plain([record.basis, record.cause].filter(Boolean).join(', '))}</small>
      </span>
      {record.verdict ? (
        <Evidence verdict={record} bySeq={bySeq} />
      ) : (
        <span className="muted">The next reply left it out.</span>
      )}
      <Clock time={record.time} />
    </div>
  ));
}
