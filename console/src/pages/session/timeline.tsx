import { Bot, MessageSquare } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { asText } from '../../../../src/event/json.ts';
import type { ApiRecord } from '../../api/types.ts';
import { RecordRow } from '../../records/record-row.tsx';
import { Badge } from '../../ui/badge.tsx';
import { Empty } from '../../ui/empty.tsx';
import { RecordLink } from '../../ui/links.tsx';
import { Clock } from '../../ui/time.tsx';
import { VirtualList } from '../../ui/virtual-list.tsx';
import { count, duration, plain } from '../../words/format.ts';
import { markOf } from '../../words/records.ts';
import { type Step, stepsOf } from './steps.ts';

/** How long it took, and where in its prompt's time that lies. */
function Span({ from, to, turn, end }: Step): ReactNode {
  const whole = turn ? turn.to - turn.from : 0;
  const share = (milliseconds: number): string => `${Math.min(100, (100 * milliseconds) / whole)}%`;
  const failed = end?.type === 'tool.failed';
  return (
    <>
      <span className="track">
        {turn && whole > 0 && (
          <span
            className={failed ? 'warn' : 'quiet'}
            style={{ left: share(from - turn.from), width: share(to - from) }}
          />
        )}
      </span>
      <span className="muted number">{end?.type === 'tool.denied' ? 'not run' : to > from && duration(to - from)}</span>
    </>
  );
}

function Head({ step }: { step: Step }): ReactNode {
  const { kind, record, calls } = step;
  const title = kind === 'prompt' ? `Prompt ${record.turn ?? ''}` : (asText(record.agentType) ?? 'Subagent');
  return (
    <RecordLink log={record.log} seq={record.seq} className={`row record-row head-${kind}`}>
      <Clock time={record.time} />
      <strong className="title">
        {kind === 'prompt' ? <MessageSquare size={14} /> : <Bot size={14} />}
        <span className="clipped">{plain(title)}</span>
      </strong>
      <span className="subject muted">{`${kind === 'subagent' ? 'a subagent, ' : ''}${count(calls, 'call')}`}</span>
      <span className="mark">{kind === 'prompt' && <Badge word={markOf(record)} />}</span>
      <span className="last">
        <Span {...step} />
      </span>
    </RecordLink>
  );
}

function Row({ step }: { step: Step }): ReactNode {
  const { kind, record, end } = step;
  if (kind !== 'record') return <Head step={step} />;
  return (
    <div className={record.agent ? 'nested' : undefined}>
      <RecordRow record={record} end={end}>
        <Span {...step} />
      </RecordRow>
    </div>
  );
}

export function Timeline({ records }: { records: ApiRecord[] }): ReactNode {
  const steps = useMemo(() => stepsOf(records), [records]);
  if (steps.length === 0) return <Empty title="Nothing has happened yet">Give the agent a prompt.</Empty>;
  return (
    <div className="timeline">
      <VirtualList items={steps} keyOf={({ kind, record }) => `${kind} ${record.seq}`}>
        {(step) => <Row step={step} />}
      </VirtualList>
    </div>
  );
}
