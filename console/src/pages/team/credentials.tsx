import type { ReactNode } from 'react';
import { path, send } from '../../api/client.ts';
import { useLive } from '../../api/hooks.ts';
import { Action } from '../../ui/action.tsx';
import { Field } from '../../ui/form.tsx';
import { Panel } from '../../ui/panel.tsx';
import { Ago } from '../../ui/time.tsx';

export function Credentials(): ReactNode {
  const { credentials = [] } = useLive<{ credentials: { name: string; stored: string }[] }>('/credentials').data ?? {};
  const add = (
    <Action
      label="Store a credential"
      title="Store a credential"
      submit="Store"
      act={({ name = '', value }) => send('PUT', path`/credentials/${name}`, { value })}
    >
      <Field label="Name" hint="As a contract names it. It replaces one of the same name.">
        <input name="name" autoComplete="off" required />
      </Field>
      <Field label="Value">
        <input name="value" type="password" autoComplete="new-password" required />
      </Field>
    </Action>
  );
  return (
    <Panel title="Verifier credentials" aside={add}>
      <p className="muted">
        For contracts with <code>server = true</code>. They are encrypted, never shown again, and never sent to a
        device.
      </p>
      {credentials.map(({ name, stored }) => (
        <div key={name} className="cluster spread">
          <span>
            <code>{name}</code> <Ago time={stored} />
          </span>
          <Action
            label="Remove"
            title={`Remove ${name}`}
            submit="Remove the credential"
            danger
            act={() => send('DELETE', path`/credentials/${name}`)}
          >
            <p>The contracts that name it can then not be verified.</p>
          </Action>
        </div>
      ))}
    </Panel>
  );
}
