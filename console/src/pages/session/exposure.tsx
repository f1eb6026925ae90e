import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { path } from '../../api/client.ts';
import { useHas, useLive } from '../../api/hooks.ts';
import type { SessionTaint } from '../../api/types.ts';
import { RecordLink } from '../../ui/links.tsx';
import { Notice } from '../../ui/notice.tsx';
import { plain } from '../../words/format.ts';
import { originOf } from '../../words/records.ts';
import { alarmId } from '../reviews/items.ts';

const MARKS = { hostile: 'Injected instructions', untrusted: 'Untrusted content', credentials: 'Credentials' } as const;

/** A session's taint, and where each part of it came from. */
export function Exposure({ log, session }: { log: number; session: string }): ReactNode {
  const taint = useLive<SessionTaint>(path`/sessions/${log}/${session}/taint`, {}, useHas()('taint')).data ?? {};
  const { hostile } = taint;
  const marks = (Object.keys(MARKS) as (keyof typeof MARKS)[]).flatMap((mark) => {
    const { origin = '', tool, seq } = taint[mark] ?? {};
    if (seq === undefined) return [];
    return (
      <p key={mark}>
        <strong>{MARKS[mark]}</strong> came in from {originOf(origin)}
        {tool && ` through ${plain(tool)}`}, at <RecordLink log={log} seq={seq} />.{' '}
        {mark === 'hostile' && (
          <Link to="/reviews" search={{ item: alarmId({ session: { log }, hostile: { seq } }) }}>
            A false alarm?
          </Link>
        )}
      </p>
    );
  });
  return marks.length > 0 && <Notice tone={hostile ? 'warn' : 'quiet'}>{marks}</Notice>;
}
