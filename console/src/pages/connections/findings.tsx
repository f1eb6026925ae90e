import type { ReactNode } from 'react';
import type { Diagnosis } from '../../api/types.ts';
import { Badge } from '../../ui/badge.tsx';
import { Sentence } from '../../ui/notice.tsx';

export function Findings({ findings }: { findings: Diagnosis['home'] }): ReactNode {
  return (
    <ul className="stack tight">
      {findings.map(({ level, what, fix = '' }) => (
        <li key={what} className="finding">
          <Badge word={level} />
          <span>
            <Sentence text={`${what} ${fix}`} />
          </span>
        </li>
      ))}
    </ul>
  );
}
