import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Badge } from '../../ui/badge.tsx';
import { Ago } from '../../ui/time.tsx';
import type { Item } from './items.ts';

export function ItemRow({ item, list, chosen }: { item: Item; list?: string; chosen?: boolean }): ReactNode {
  return (
    <Link to="/reviews" search={{ list, item: item.id }} className={`row item-row ${chosen ? 'chosen' : ''}`}>
      <span className="kind">
        <Badge word={item.mark} />
      </span>
      <strong className="clipped">{item.title}</strong>
      <span className="subject mono clipped">{item.subject}</span>
      <span className="number">
        <Ago time={item.time} />
      </span>
    </Link>
  );
}
