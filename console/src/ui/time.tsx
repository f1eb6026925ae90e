import type { ReactNode } from 'react';
import { Store, useStore } from '../api/store.ts';
import { ago, clock, moment } from '../words/format.ts';

const ticks = new Store(Date.now());
setInterval(() => ticks.set(Date.now()), 1000);

export const useNow = (): number => useStore(ticks);

export function Ago({ time }: { time: string }): ReactNode {
  return (
    <time className="muted" dateTime={time} title={moment(Date.parse(time))}>
      {ago(Date.parse(time), useNow())}
    </time>
  );
}

export function Clock({ time }: { time: string }): ReactNode {
  return (
    <time className="muted" dateTime={time}>
      {clock(Date.parse(time))}
    </time>
  );
}
