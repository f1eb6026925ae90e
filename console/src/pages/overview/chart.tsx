import { Link } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import type { View } from '../../ui/view.ts';
import { amount, day, HOUR, minute } from '../../words/format.ts';
import { toneOf } from '../../words/tones.ts';

interface Bar {
  start: number;
  counts: Record<string, number | undefined>;
}

interface Props {
  title: string;
  /** From the bottom of a bar up. */
  series: string[];
  bars: Bar[];
  /** Picks out its records in Activity. */
  filter: View;
}

/** Stacked bars over time. Pointing at a bar shows its numbers, and a click its records. */
export function Chart({ title, series, bars, filter }: Props): ReactNode {
  const [pointed, setPointed] = useState<Bar>();
  const step = (bars[1]?.start ?? 0) - (bars[0]?.start ?? 0);
  const sum = (some: Bar[], names: string[]): number =>
    some.reduce((total, { counts }) => names.reduce((so, name) => so + (counts[name] ?? 0), total), 0);
  const highest = Math.max(...bars.map((bar) => sum([bar], series)));
  const counted = pointed ? [pointed] : bars;
  const when = ({ start }: Bar): string => (step < 24 * HOUR ? `${day(start)} ${minute(start)}` : day(start));
  const ticks = [0, bars.length / 2, bars.length - 1].flatMap((at) => bars[at]?.start ?? []);
  return (
    <section className="panel padded chart">
      <div className="cluster spread">
        <h2>{title}</h2>
        <small>{pointed ? when(pointed) : highest > 0 && `peak ${amount(highest)}`}</small>
      </div>
      <p className="total">{amount(sum(counted, series))}</p>
      <div className="bars" onPointerLeave={() => setPointed(undefined)}>
        {bars.map((bar) => (
          <Link
            key={bar.start}
            to="/activity"
            search={{ ...filter, since: bar.start, until: bar.start + step }}
            tabIndex={-1}
            aria-label={`${title}, ${when(bar)}: ${sum([bar], series)}`}
            onPointerEnter={() => setPointed(bar)}
          >
            {series.map((name) => {
              const share = sum([bar], [name]) / highest;
              return share > 0 && <span key={name} className={toneOf(name)} style={{ height: `${100 * share}%` }} />;
            })}
          </Link>
        ))}
      </div>
      <small className="cluster spread">
        {ticks.map((time) => (
          <span key={time}>{step === HOUR ? minute(time) : day(time)}</span>
        ))}
      </small>
      <ul className="legend">
        {series
          .filter((name, at) => at < 2 || sum(bars, [name]) > 0)
          .map((name) => (
            <li key={name}>
              <span className={`dot ${toneOf(name)}`} /> {name} <strong>{amount(sum(counted, [name]))}</strong>
            </li>
          ))}
      </ul>
    </section>
  );
}
