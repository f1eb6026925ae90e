import { structuredPatch } from 'diff';
import { type ReactNode, useMemo } from 'react';
import { Panel } from '../../ui/panel.tsx';
import { plainLines } from '../../words/format.ts';

const TONES: Record<string, string | undefined> = { '+': 'good', '-': 'bad' };

export function Changes({ before, after }: { before: string; after: string }): ReactNode {
  const lines = useMemo(() => {
    const hunks = structuredPatch('', '', before, after, '', '', { context: 1, timeout: 200 })?.hunks ?? [];
    const all = hunks.flatMap((hunk, at) => [...(at > 0 ? [' ⋮'] : []), ...hunk.lines]);
    return all.filter((line) => !line.startsWith('\\')).map((line, at) => ({ at, line }));
  }, [before, after]);
  return (
    <Panel title="What saving would change" flush>
      <pre className="diff">
        {lines.map(({ at, line }) => (
          <span key={at} className={TONES[line.charAt(0)]}>
            {plainLines(line)}
          </span>
        ))}
      </pre>
    </Panel>
  );
}
