import type { ReactNode } from 'react';
import { MAX_WAIT_SECONDS } from '../../../../src/policy/policy.ts';
import type { ApiBoundary } from '../../api/types.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { Field, type Fields, Form } from '../../ui/form.tsx';
import { Problem } from '../../ui/problem.tsx';

export const PATTERNS = [
  { kind: 'commands', label: 'Commands', example: 'git push*main*' },
  { kind: 'files', label: 'Files', example: 'config/*.pem' },
  { kind: 'web', label: 'Web hosts', example: '*.stripe.com' },
  { kind: 'tools', label: 'Tools', example: 'mcp__*stripe*' },
] as const;

const RESPONSES = {
  watch: 'Watch: it runs, and is recorded',
  flag: 'Flag: it runs, and a review opens',
  ask: 'Ask: the agent’s own prompt asks',
  hold: 'Hold: it stops until it is approved',
  wall: 'Wall: it stops, whoever asks',
};

function boundaryOf(fields: Fields): ApiBoundary {
  const { name = '', response, guard, wait, reason } = fields;
  const lists = PATTERNS.map(({ kind }) => {
    const patterns = (fields[kind] ?? '').split('\n').flatMap((line) => line.trim() || []);
    return [kind, patterns.length > 0 ? patterns : undefined];
  });
  const optional = { guard: guard?.trim() || undefined, wait: Number(wait) || undefined, reason: reason || undefined };
  return { name, response, ...optional, ...Object.fromEntries(lists) };
}

interface Props {
  boundary?: ApiBoundary;
  error: Error | null;
  onDone(boundary: ApiBoundary): void;
  onClose(): void;
}

export function BoundaryDialog({ boundary, error, onDone, onClose }: Props): ReactNode {
  return (
    <Dialog title={boundary ? 'Boundary' : 'New boundary'} onClose={onClose}>
      <Form onSubmit={(fields) => onDone(boundaryOf(fields))}>
        <div className="columns pair">
          <Field label="Name">
            <input name="name" required maxLength={200} defaultValue={boundary?.name} />
          </Field>
          <Field label="Response">
            <select name="response" defaultValue={boundary?.response ?? 'hold'}>
              {Object.entries(RESPONSES).map(([value, text]) => (
                <option key={value} value={value}>
                  {text}
                </option>
              ))}
            </select>
          </Field>
          {PATTERNS.map(({ kind, label, example }) => (
            <Field key={kind} label={label} hint={`One a line, such as ${example}`}>
              <textarea
                name={kind}
                rows={3}
                spellCheck={false}
                className="mono"
                defaultValue={boundary?.[kind]?.join('\n')}
              />
            </Field>
          ))}
          <Field label="Who decides" hint="A person or role, named to the agent">
            <input name="guard" maxLength={200} defaultValue={boundary?.guard} />
          </Field>
          <Field label="Seconds to wait" hint="Approve in time, and the agent goes on">
            <input name="wait" type="number" min={0} max={MAX_WAIT_SECONDS} step="any" defaultValue={boundary?.wait} />
          </Field>
        </div>
        <Field label="Reason" hint="The agent is told this">
          <textarea name="reason" rows={1} maxLength={2000} defaultValue={boundary?.reason} />
        </Field>
        <Problem error={error} />
        <div className="cluster end">
          <button type="submit" className="primary">
            Put in the draft
          </button>
        </div>
      </Form>
    </Dialog>
  );
}
