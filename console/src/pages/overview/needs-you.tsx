import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useWaiting } from '../../api/use-waiting.ts';
import { Notice } from '../../ui/notice.tsx';
import { Panel } from '../../ui/panel.tsx';
import { count } from '../../words/format.ts';
import { ItemRow } from '../reviews/item-row.tsx';
import { itemsOf } from '../reviews/items.ts';

const SHOWN = 5;

export function NeedsYou(): ReactNode {
  const waiting = useWaiting();
  const flagged = waiting.flags > 0 && (
    <Link to="/reviews" search={{ list: 'flagged' }}>
      {count(waiting.flags, 'flagged call')} to look at
    </Link>
  );
  if (!waiting.loaded) return null;
  if (waiting.count === 0) return <Notice tone="quiet">Nothing waits for you. {flagged}</Notice>;
  const rest = waiting.count > SHOWN && <Link to="/reviews">All {waiting.count}</Link>;
  return (
    <Panel
      title="Needs you"
      flush
      aside={
        <>
          {flagged} {rest}
        </>
      }
    >
      {itemsOf(waiting)
        .slice(0, SHOWN)
        .map((item) => (
          <ItemRow key={item.id} item={item} />
        ))}
    </Panel>
  );
}
