import { Fragment, type ReactNode } from 'react';
import { plain } from '../words/format.ts';

export type Fact = [name: string, value: ReactNode];

/** Facts without a value are left out. */
export function Facts({ facts }: { facts: Fact[] }): ReactNode {
  const known = facts.filter(([, value]) => value || value === 0);
  return (
    <dl className="facts">
      {known.map(([name, value]) => (
        <Fragment key={name}>
          <dt>{plain(name)}</dt>
          <dd>{typeof value === 'string' ? plain(value) : value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

export function Figures({ figures }: { figures: Fact[] }): ReactNode {
  return (
    <dl className="figures">
      {figures.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export const lines = (items: string[]): ReactNode =>
  items.length > 0 && <span className="mono lines">{items.map(plain).join('\n')}</span>;
