import { Eye } from 'lucide-react';
import type { ReactNode } from 'react';
import { path, send } from '../../api/client.ts';
import { useLive, useMay } from '../../api/hooks.ts';
import type { Witness } from '../../team/types.ts';
import { Action } from '../../ui/action.tsx';
import { Code } from '../../ui/code.tsx';
import { Empty } from '../../ui/empty.tsx';
import { Field, type Fields, itemsIn } from '../../ui/form.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Panel } from '../../ui/panel.tsx';
import { Table } from '../../ui/table.tsx';
import { Ago } from '../../ui/time.tsx';
import { plain } from '../../words/format.ts';

const KINDS = { github: 'GitHub', cloudtrail: 'AWS CloudTrail' };

type Made = { url: string; secret: string; kind?: string };

function scopeIn({ actors, targets, people, ...fields }: Fields): object {
  const pairs = itemsIn(people).map((line) => [line.split('=')[0], line.split('=')[1] ?? '']);
  return { ...fields, actors: itemsIn(actors), targets: itemsIn(targets), people: Object.fromEntries(pairs) };
}

function Scope({ actors = [], targets = [], people = {} }: Partial<Witness>): ReactNode {
  return (
    <>
      <Field label="Only these targets" hint="Patterns with *, and commas between. Empty takes all.">
        <input name="targets" defaultValue={targets.join(', ')} placeholder="acme/* main" />
      </Field>
      <Field label="Only these actors" hint="The accounts that agents use. Whatever else counts needs a record too.">
        <input name="actors" defaultValue={actors.join(', ')} placeholder="*-agent" />
      </Field>
      <Field
        label="People"
        hint="On each line, a name at the witness and a member. Only their own devices then explain their acts."
      >
        <textarea
          name="people"
          rows={3}
          placeholder="login = name@example.com"
          defaultValue={Object.entries(people)
            .map((pair) => pair.join(' = '))
            .join('\n')}
        />
      </Field>
    </>
  );
}

const setUp = ({ url, secret, kind }: Made): ReactNode => (
  <>
    <Notice tone="warn">This is the only time that the secret is shown.</Notice>
    <p>
      {kind === 'github'
        ? 'Add a webhook for pushes, pull requests, releases and repositories, with this address.'
        : 'POST each log file, plain or gzipped, to this address.'}
    </p>
    <Code text={url} copy />
    <p>{kind === 'github' ? "And this as the webhook's secret." : 'With this as the bearer token.'}</p>
    <Code text={secret} copy />
  </>
);

const add = async (fields: Fields): Promise<Made> => ({
  ...(await send<Made>('POST', '/witnesses', scopeIn(fields))),
  kind: fields.kind,
});

export function AddWitness(): ReactNode {
  return (
    <Action label="Add a witness" look="primary" title="Add a witness" submit="Add" act={add} shown={setUp}>
      <div className="columns pair">
        <Field label="Kind">
          <select name="kind">
            {Object.entries(KINDS).map(([kind, name]) => (
              <option key={kind} value={kind}>
                {name}
              </option>
            ))}
          </select>
        </Field>
        <Field label="Name">
          <input name="name" required maxLength={200} />
        </Field>
      </div>
      <Scope />
    </Action>
  );
}

function actions(witness: Witness): ReactNode {
  const [address, name] = [path`/witnesses/${witness.id}`, plain(witness.name)];
  return (
    <div className="cluster end">
      <Action label="Edit" title={name} submit="Save" act={(fields) => send('PUT', address, scopeIn(fields))}>
        <Code text={witness.url} copy />
        <Scope {...witness} />
      </Action>
      <Action
        label="Remove"
        title={`Remove ${name}`}
        submit="Remove the witness"
        danger
        act={() => send('DELETE', address)}
      >
        <p>Its deliveries are refused from now on. What it has seen stays.</p>
      </Action>
    </div>
  );
}

const COLUMNS = {
  Witness: ({ name }: Witness): ReactNode => <strong>{plain(name)}</strong>,
  Kind: ({ kind }: Witness): string => KINDS[kind],
  'Last heard': ({ heard }: Witness): ReactNode =>
    heard ? <Ago time={heard} /> : <span className="muted">never</span>,
};

export function WitnessList(): ReactNode {
  const columns = useMay('manage') ? { ...COLUMNS, Actions: actions } : COLUMNS;
  return (
    <Panel title="Sources" flush>
      <Loaded query={useLive<{ witnesses: Witness[] }>('/witnesses')}>
        {({ witnesses }) =>
          witnesses.length > 0 ? (
            <Table label="Sources" rows={witnesses} columns={columns} />
          ) : (
            <Empty icon={Eye} title="No witness yet">
              An owner can add GitHub's webhooks or AWS CloudTrail's files.
            </Empty>
          )
        }
      </Loaded>
    </Panel>
  );
}
