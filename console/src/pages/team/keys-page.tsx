import type { ReactNode } from 'react';
import { path, send } from '../../api/client.ts';
import { useCaller } from '../../api/hooks.ts';
import type { Device } from '../../team/types.ts';
import { Action } from '../../ui/action.tsx';
import { Badge } from '../../ui/badge.tsx';
import { Code } from '../../ui/code.tsx';
import { Field } from '../../ui/form.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Page } from '../../ui/page.tsx';
import { Ago } from '../../ui/time.tsx';
import { plain } from '../../words/format.ts';
import { DeviceList } from './device-list.tsx';
import { WhoseField } from './whose-field.tsx';

const shown = ({ key }: { key: string }): ReactNode => (
  <>
    <Notice tone="warn">This is the only time that the key is shown. The server keeps its hash alone.</Notice>
    <Code text={key} copy />
    <p>On the device, run this, and paste the key when it asks.</p>
    <Code text={`gatelog join ${location.origin}`} copy />
  </>
);

function NewKey(): ReactNode {
  return (
    <Action
      label="New key"
      look="primary"
      title="A key for one device"
      submit="Make the key"
      act={({ name, member }) => send<{ key: string }>('POST', '/keys', { name, member: member || null })}
      shown={shown}
    >
      <Field label="Name of the device">
        <input name="name" required maxLength={200} />
      </Field>
      <WhoseField member={useCaller().data?.actor}>
        <option value="">Nobody's, as for CI: any reviewer may approve</option>
      </WhoseField>
    </Action>
  );
}

const actions = ({ id, name, member, revoked }: Device): ReactNode =>
  !revoked && (
    <div className="cluster end">
      <Action
        label="Assign"
        title={`Assign ${plain(name)}`}
        submit="Assign the key"
        act={(fields) => send('PUT', path`/keys/${id}`, fields)}
      >
        <WhoseField member={member} />
      </Action>
      <Action
        label="Revoke"
        title={`Revoke ${plain(name)}`}
        submit="Revoke the key"
        danger
        act={() => send('DELETE', path`/keys/${id}`)}
      >
        <p>
          The device can no longer send records or ask for approvals. What it has sent stays, and later records wait on
          it.
        </p>
      </Action>
    </div>
  );

export function KeysPage(): ReactNode {
  return (
    <Page
      title="Keys"
      lead="A key lets one device send records and ask. It approves nothing and reads nothing."
      actions={<NewKey />}
    >
      <DeviceList
        title="Device keys"
        columns={{
          Made: ({ created }) => <Ago time={created} />,
          'Last used': ({ seen }) => (seen ? <Ago time={seen} /> : <span className="muted">never</span>),
          State: ({ revoked }) => <Badge word={revoked ? 'revoked' : 'active'} />,
          Actions: actions,
        }}
      />
    </Page>
  );
}
