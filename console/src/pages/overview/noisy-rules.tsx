import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Overview } from '../../api/types.ts';
import { Empty } from '../../ui/empty.tsx';
import { Panel } from '../../ui/panel.tsx';
import { amount, plain } from '../../words/format.ts';
import { toneOf } from '../../words/tones.ts';

export function NoisyRules({ rules, since }: { rules: Overview['rules']; since?: number }): ReactNode {
  const most = rules[0]?.total ?? 1;
  return (
    <Panel title="Noisiest rules" flush>
      {rules.map(({ rule, total, decisions }) => (
        <Link key={rule} to="/activity" search={{ rule, since }} className="row rule-row">
          <span className="clipped">{plain(rule)}</span>
          <small className="clipped">{plain(Object.keys(decisions).join(', '))}</small>
          <span className="meter">
            {Object.entries(decisions).map(([decision, times]) => (
              <span key={decision} className={toneOf(decision)} style={{ width: `${(100 * times) / most}%` }} />
            ))}
          </span>
          <span className="number">{amount(total)}</span>
        </Link>
      ))}
      {rules.length === 0 && (
        <Empty title="No rule was met">
          Draw boundaries of your own in <Link to="/policies">Policies</Link>.
        </Empty>
      )}
    </Panel>
  );
}
