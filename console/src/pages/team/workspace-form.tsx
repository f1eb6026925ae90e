import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { send } from '../../api/client.ts';
import type { Settings } from '../../team/types.ts';
import { Field, type Fields, Form } from '../../ui/form.tsx';
import { Panel } from '../../ui/panel.tsx';
import { Problem } from '../../ui/problem.tsx';

const SWITCHES = [
  ['details', 'Readable details', 'Devices also send paths, programs, host names, and commands that met a rule.'],
  [
    'heldText',
    'The text of held calls',
    'Redacted, for the reviewer. It is erased once decided, unless details are on.',
  ],
  ['failOpen', 'Let held calls run in an outage', 'Otherwise they are refused while the server is away.'],
  ['selfApproval', 'Let members approve their own crossings', 'Otherwise it takes a second person.'],
] as const;

const settingsIn = (fields: Fields): Partial<Settings> => ({
  details: 'details' in fields,
  heldText: 'heldText' in fields,
  selfApproval: 'selfApproval' in fields,
  holdsInOutage: 'failOpen' in fields ? 'open' : 'closed',
  recordsPerDay: Number(fields.recordsPerDay),
  requestsPerMinute: Number(fields.requestsPerMinute),
  retentionDays: fields.retentionDays ? Number(fields.retentionDays) : null,
  webhook: fields.webhook || null,
});

export function WorkspaceForm({ settings }: { settings: Settings }): ReactNode {
  const save = useMutation({ mutationFn: (fields: Fields) => send('PUT', '/settings', settingsIn(fields)) });
  const on = { ...settings, failOpen: settings.holdsInOutage === 'open' };
  return (
    <Panel title="Devices and records">
      <Form className="stack roomy" onSubmit={save.mutate}>
        <div className="columns two">
          {SWITCHES.map(([name, label, hint]) => (
            <label key={name} className="setting">
              <input type="checkbox" name={name} defaultChecked={on[name]} />
              <strong>{label}</strong>
              <small>{hint}</small>
            </label>
          ))}
        </div>
        <div className="columns three">
          <Field label="Records a day" hint="For each key. The rest wait on the device.">
            <input name="recordsPerDay" type="number" min={1} required defaultValue={settings.recordsPerDay} />
          </Field>
          <Field label="Requests a minute" hint="For each key, on each replica.">
            <input name="requestsPerMinute" type="number" min={1} required defaultValue={settings.requestsPerMinute} />
          </Field>
          <Field label="Days to keep records" hint="Older ones are erased for good, all but their hashes.">
            <input
              name="retentionDays"
              type="number"
              min={1}
              placeholder="For good"
              defaultValue={settings.retentionDays ?? ''}
            />
          </Field>
        </div>
        <Field label="Webhook for alerts" hint="Told of problems, findings, and holds that wait.">
          <input name="webhook" type="url" placeholder="https://" defaultValue={settings.webhook ?? ''} />
        </Field>
        <Problem error={save.error} />
        <div className="cluster">
          <button type="submit" className="primary" disabled={save.isPending}>
            Save
          </button>
          <span className="muted" role="status">
            {save.isSuccess && 'Saved.'}
          </span>
        </div>
      </Form>
    </Panel>
  );
}
