import { useMutation } from '@tanstack/react-query';
import { Eye } from 'lucide-react';
import type { ReactNode } from 'react';
import { send } from '../api/client.ts';
import { useHas, useMay } from '../api/hooks.ts';
import type { ApiRecord, Revealed } from '../api/types.ts';
import { Badge } from '../ui/badge.tsx';
import { Code } from '../ui/code.tsx';
import { Problem } from '../ui/problem.tsx';
import { amount, capital } from '../words/format.ts';

const FIELDS = ['prompt', 'input', 'output', 'reply'];

function Field({ field, text, matches, length }: Revealed['fields'][number]): ReactNode {
  if (text === undefined) return <p className="muted">The host's transcript does not have the {field}, or not yet.</p>;
  return (
    <div className="stack tight">
      <div className="cluster">
        <strong>{capital(field)}</strong>
        <Badge
          tone={matches ? 'good' : 'bad'}
          word={matches ? 'matches the commitment' : 'differs from what was sealed'}
        />
        {length && <small>The start of {amount(length)} characters</small>}
      </div>
      <Code text={text} />
    </div>
  );
}

/** The text stays in this component, and goes with it. */
export function Reveal({ record: { log, seq, commitments = {} } }: { record: ApiRecord }): ReactNode {
  const reveal = useMutation({ mutationFn: () => send<Revealed>('POST', `/records/${log}/${seq}/reveal`) });
  const [has, may] = [useHas(), useMay('reveal')];
  const fields = FIELDS.filter((field) => field in commitments);
  if (!has('reveal') || !may || fields.length === 0) return null;
  return (
    <div className="stack">
      {reveal.data?.fields.map((each) => (
        <Field key={each.field} {...each} />
      ))}
      {!reveal.data && (
        <div className="cluster">
          <button type="button" disabled={reveal.isPending} onClick={() => reveal.mutate()}>
            <Eye size={14} /> Reveal the {fields.join(' and ')}
          </button>
          <small>Read from the host's transcript, and never stored.</small>
        </div>
      )}
      <Problem error={reveal.error} />
    </div>
  );
}
