import { useMutation } from '@tanstack/react-query';
import { Check } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { asNumber } from '../../../../src/event/json.ts';
import { path, send } from '../../api/client.ts';
import { useMay } from '../../api/hooks.ts';
import type { Review } from '../../api/types.ts';
import { useDeviceOf, useMemberName } from '../../team/names.ts';
import { Notice } from '../../ui/notice.tsx';
import { Problem } from '../../ui/problem.tsx';
import { Ago, useNow } from '../../ui/time.tsx';
import { duration, plain } from '../../words/format.ts';

function Answered({ status, response, decider = '', decided = '', note }: Review): ReactNode {
  const next = {
    used: 'The call has gone ahead, and the approval is spent.',
    approved: response === 'hold' && 'The identical call runs once, within an hour. Tell the agent to try again.',
    rejected: note && `The note: ${plain(note)}`,
    open: '',
  };
  return (
    <Notice tone={status === 'rejected' ? 'quiet' : 'good'}>
      <strong>{status === 'rejected' ? 'Rejected' : 'Approved'}</strong> by {useMemberName(decider)}{' '}
      <Ago time={decided} />. {next[status]}
    </Notice>
  );
}

function Countdown({ record }: Review): ReactNode {
  const left = Date.parse(record.time) + (asNumber(record.waitMs) ?? 0) - useNow();
  return (
    left > 1000 && <p className="muted">The agent waits {duration(left)} more. Approve now, and it simply goes on.</p>
  );
}

function OfNobody({ log }: Review): ReactNode {
  return (
    useDeviceOf(log)?.member === null && (
      <p className="muted">
        This device's key is nobody's, so the server cannot tell whether the call is your own. An owner can assign it
        under Keys.
      </p>
    )
  );
}

export function Answer({ review }: { review: Review }): ReactNode {
  const [note, setNote] = useState('');
  const may = useMay('decide');
  const { mutate, isPending, error } = useMutation({
    mutationFn: (status: 'approved' | 'rejected') =>
      send('POST', path`/reviews/${review.id}/answer`, { status, note: (status === 'rejected' && note) || undefined }),
  });
  if (review.status !== 'open') return <Answered {...review} />;
  const isHold = review.response === 'hold';
  const { approved: notToApprove, rejected: notToReject } = review.objections ?? {};
  if (notToReject) return may && <Notice tone="quiet">{plain(notToReject)}</Notice>;
  return (
    may && (
      <div className="stack answer">
        {isHold ? <Countdown {...review} /> : <p className="muted">This call ran. Your answer is sealed beside it.</p>}
        {notToApprove ? <Notice tone="quiet">{plain(notToApprove)}</Notice> : <OfNobody {...review} />}
        <div className="cluster">
          <button
            type="button"
            className="primary"
            disabled={isPending || notToApprove !== undefined}
            onClick={() => mutate('approved')}
          >
            <Check size={14} /> {isHold ? 'Approve once' : 'Approve'}
          </button>
          <div className="cluster rejection">
            <input
              className="grow"
              aria-label="Note"
              placeholder={isHold ? 'A note for the agent, if you reject' : 'A note, if you reject'}
              maxLength={2000}
              value={note}
              onChange={({ target }) => setNote(target.value)}
            />
            <button type="button" className="danger" disabled={isPending} onClick={() => mutate('rejected')}>
              Reject
            </button>
          </div>
        </div>
        <Problem error={error} />
      </div>
    )
  );
}
