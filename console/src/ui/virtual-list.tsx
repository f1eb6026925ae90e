import { useWindowVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useEffect, useState } from 'react';

const ROW_PIXELS = 34;
const OVERSCAN = 20;

interface Props<Item> {
  items: Item[];
  keyOf(item: NoInfer<Item>): string;
  /** Called while the end is in view. */
  onEnd?(): void;
  children(item: Item): ReactNode;
}

/** A list of any length that scrolls with the page. Only what is in view is rendered. */
export function VirtualList<Item>({ items, keyOf, onEnd, children }: Props<Item>): ReactNode {
  const [list, setList] = useState<HTMLElement | null>(null);
  const scrollMargin = list ? Math.round(list.getBoundingClientRect().top + scrollY) : 0;
  const virtualizer = useWindowVirtualizer({
    count: items.length,
    estimateSize: () => ROW_PIXELS,
    getItemKey: (at) => keyOf(items[at] as Item),
    overscan: OVERSCAN,
    scrollMargin,
  });
  const shown = virtualizer.getVirtualItems();
  const atEnd = (shown.at(-1)?.index ?? -1) >= items.length - 1;
  useEffect(() => {
    if (atEnd) onEnd?.();
  }, [atEnd, onEnd]);
  return (
    <ul ref={setList} className="virtual" style={{ height: virtualizer.getTotalSize() }}>
      {shown.map(({ key, index, start }) => (
        <li key={key} ref={virtualizer.measureElement} data-index={index} style={{ top: start - scrollMargin }}>
          {children(items[index] as Item)}
        </li>
      ))}
    </ul>
  );
}
