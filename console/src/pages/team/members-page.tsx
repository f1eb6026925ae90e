import type { ReactNode } from 'react';
import { path, send } from '../../api/client.ts';
import { useMay } from '../../api/hooks.ts';
import { nameOf } from '../../team/names.ts';
import type { Member, MemberPage } from '../../team/types.ts';
import { Action } from '../../ui/action.tsx';
import { Badge } from '../../ui/badge.tsx';
import { Code } from '../../ui/code.tsx';
import { Empty } from '../../ui/empty.tsx';
import { Field, type Fields, itemsIn } from '../../ui/form.tsx';
import { Page } from '../../ui/page.tsx';
import { Searched } from '../../ui/searched.tsx';
import { Table } from '../../ui/table.tsx';
import { capital, plain } from '../../words/format.ts';

const standingIn = ({ guards, ...fields }: Fields): object => ({ ...fields, guards: itemsIn(guards) });

function Standing({ role = 'reviewer', guards = [] }: Partial<Member>): ReactNode {
  return (
    <>
      <Field label="Role">
        <select name="role" defaultValue={role}>
          <option value="viewer">Viewer: reads</option>
          <option value="reviewer">Reviewer: also decides reviews</option>
          <option value="owner">Owner: also sets policy, members and keys</option>
        </select>
      </Field>
      <Field label="Guard roles" hint="Those that boundaries name as their guard, with commas between.">
        <input name="guards" defaultValue={guards.join(', ')} placeholder="release, security" />
      </Field>
    </>
  );
}

const invite = (body: object): Promise<{ url: string }> => send('POST', '/members', body);

const link = ({ url }: { url: string }): ReactNode => (
  <>
    <p>Send them this link. It works once, for seven days, and is not shown again.</p>
    <Code text={url} copy />
  </>
);

function actions(member: Member): ReactNode {
  const [address, name] = [path`/members/${member.id}`, nameOf(member)];
  return (
    <div className="cluster end">
      <Action label="Edit" title={name} submit="Save" act={(fields) => send('PUT', address, standingIn(fields))}>
        <Standing {...member} />
      </Action>
      {member.email && (
        <Action
          label="New link"
          title={`Invite ${name} again`}
          submit="Make the link"
          act={() => invite(member)}
          shown={link}
        >
          <p>With it they choose anew how to sign in. Their roles and devices stay.</p>
        </Action>
      )}
      <Action
        label="Remove"
        title={`Remove ${name}`}
        submit="Remove the member"
        danger
        act={() => send('DELETE', address)}
      >
        <p>They are signed out, and their devices' keys are revoked.</p>
      </Action>
    </div>
  );
}

const COLUMNS = {
  Member: (member: Member): ReactNode => (
    <span className="cluster">
      <strong>{nameOf(member)}</strong>
      {member.name && <span className="muted">{plain(member.email ?? '')}</span>}
      {!member.joined && <Badge tone="note" word="invited" />}
    </span>
  ),
  Role: ({ role }: Member): string => capital(role),
  'Guard roles': ({ guards }: Member): string => plain(guards.join(', ')),
};

export function MembersPage(): ReactNode {
  const may = useMay('manage');
  const button = (
    <Action
      label="Invite"
      look="primary"
      title="Invite someone"
      submit="Make the link"
      act={(fields) => invite(standingIn(fields))}
      shown={link}
    >
      <Field label="Email address">
        <input name="email" type="email" required />
      </Field>
      <Standing />
    </Action>
  );
  return (
    <Page title="Members" lead="Who may sign in, and what they decide." actions={may && button}>
      <Searched<MemberPage> title="People" address="/members" label="Find a member" placeholder="Name or address">
        {({ members }) =>
          members.length > 0 ? (
            <Table label="Members" rows={members} columns={may ? { ...COLUMNS, Actions: actions } : COLUMNS} />
          ) : (
            <Empty title="No member fits">Search for part of a name or an email address.</Empty>
          )
        }
      </Searched>
    </Page>
  );
}
