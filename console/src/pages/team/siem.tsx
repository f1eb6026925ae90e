import type { ReactNode } from 'react';
import { send } from '../../api/client.ts';
import { useLive } from '../../api/hooks.ts';
import type { SiemState } from '../../team/types.ts';
import { Action } from '../../ui/action.tsx';
import { Facts } from '../../ui/facts.tsx';
import { Field, type Fields } from '../../ui/form.tsx';
import { Panel } from '../../ui/panel.tsx';
import { Ago } from '../../ui/time.tsx';
import { count } from '../../words/format.ts';

const connect = ({ url, header = '', value, fromStart }: Fields): Promise<unknown> =>
  send('PUT', '/siem', { url, headers: value ? { [header]: value } : {}, fromStart: fromStart !== undefined });

export function Siem(): ReactNode {
  const siem = useLive<SiemState>('/siem').data?.siem;
  const buttons = (
    <>
      <Action label={siem ? 'Change' : 'Connect'} title="Stream to a SIEM" submit="Stream" act={connect}>
        <Field label="OTLP/HTTP address">
          <input name="url" type="url" placeholder="https://collector.example.com/v1/logs" required />
        </Field>
        <div className="columns pair">
          <Field label="Header">
            <input name="header" defaultValue="Authorization" autoComplete="off" />
          </Field>
          <Field label="Its value">
            <input name="value" type="password" autoComplete="new-password" />
          </Field>
        </div>
        <label className="cluster">
          <input type="checkbox" name="fromStart" /> Also send again what was sent before
        </label>
      </Action>
      {siem && (
        <Action
          label="Stop"
          title="Stop the stream"
          submit="Stop the stream"
          danger
          act={() => send('DELETE', '/siem')}
        >
          <p>A later stream goes on where this one ends, unless retention has erased the records by then.</p>
        </Action>
      )}
    </>
  );
  return (
    <Panel title="SIEM" aside={buttons}>
      {siem ? (
        <Facts
          facts={[
            ['Streams to', siem.origin],
            ['Waiting', count(siem.waiting, 'record')],
            ['Last delivery', siem.delivered && <Ago time={siem.delivered} />],
            ['Trouble', siem.failure],
          ]}
        />
      ) : (
        <p className="muted">Every record can be streamed over OTLP/HTTP, without its details.</p>
      )}
    </Panel>
  );
}
