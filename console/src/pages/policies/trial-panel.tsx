import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { send } from '../../api/client.ts';
import { useLive } from '../../api/hooks.ts';
import type { SessionPage, Trial } from '../../api/types.ts';
import { Badge } from '../../ui/badge.tsx';
import { type Fact, Facts, lines } from '../../ui/facts.tsx';
import { Field } from '../../ui/form.tsx';
import { Sentence } from '../../ui/notice.tsx';
import { Panel } from '../../ui/panel.tsx';
import { Problem } from '../../ui/problem.tsx';
import { useSettled } from '../../ui/use-settled.ts';
import { capital, plain } from '../../words/format.ts';

function Answer({ decision, wouldHave, rules, effects }: Trial): ReactNode {
  const targets = (kind: string): string[] => effects.flatMap((effect) => (effect.kind === kind ? effect.target : []));
  const kinds = [...new Set(effects.map(({ kind }) => kind))];
  const reasons = rules.map(({ rule, reason, safer }) => (
    <p key={rule + reason}>
      <strong>{plain(rule)}.</strong> <Sentence text={`${reason} ${safer ? `Safer: ${safer}` : ''}`} />
    </p>
  ));
  const word = wouldHave ? `would ${wouldHave}` : decision;
  const facts: Fact[] = [
    ['Decision', <Badge key="decision" word={word} tone={decision === 'pass' ? 'good' : undefined} />],
    ['Why', reasons.length > 0 && reasons],
    ...kinds.map((kind): Fact => [capital(kind), lines(targets(kind))]),
  ];
  return <Facts facts={facts} />;
}

/** Without `text`, the draft is not valid. */
export function TrialPanel({ text }: { text?: string }): ReactNode {
  const [typed, setTyped] = useState('');
  const command = useSettled(typed);
  const folder = useLive<SessionPage>('/sessions', { limit: 1 }).data?.sessions[0]?.folder;
  const enabled = command.trim() !== '' && text !== undefined;
  const { data, error } = useQuery({
    queryKey: ['trial', text, command, folder],
    queryFn: () => send<Trial>('POST', '/policy/trial', { text, command, folder }),
    placeholderData: keepPreviousData,
    enabled,
  });
  return (
    <Panel title="Try a command">
      <Field
        label="Command"
        hint={`It is held to the draft${folder ? ` as if in ${plain(folder)}` : ''}, and never run.`}
      >
        <input
          className="mono"
          placeholder="git push origin main"
          spellCheck={false}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
      </Field>
      <Problem error={error} />
      <div role="status">{enabled && data && <Answer {...data} />}</div>
    </Panel>
  );
}
