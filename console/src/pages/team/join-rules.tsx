import type { ReactNode } from 'react';
import { send } from '../../api/client.ts';
import type { JoinRule } from '../../team/types.ts';
import { Action } from '../../ui/action.tsx';
import { Field } from '../../ui/form.tsx';
import { Panel } from '../../ui/panel.tsx';
import { plain } from '../../words/format.ts';

const save = (joinRules: object[]): Promise<unknown> => send('PUT', '/settings', { joinRules });

export function JoinRules({ rules }: { rules: JoinRule[] }): ReactNode {
  const add = (
    <Action
      label="Add a rule"
      title="Let people join without an invitation"
      submit="Add"
      act={(rule) => save([...rules, rule])}
    >
      <Field label="Claim" hint="domain or email, of a verified address; or any claim of the provider, such as groups.">
        <input name="claim" defaultValue="domain" required />
      </Field>
      <Field label="Value">
        <input name="value" placeholder="example.com" required />
      </Field>
      <Field label="Role">
        <select name="role">
          <option value="viewer">Viewer</option>
          <option value="reviewer">Reviewer</option>
        </select>
      </Field>
    </Action>
  );
  return (
    <Panel title="Joining by single sign-on" aside={add}>
      {rules.length === 0 && <p className="muted">Only those who are invited can join.</p>}
      {rules.map((rule) => (
        <div key={JSON.stringify(rule)} className="cluster spread">
          <span>
            <code>{plain(`${rule.claim} = ${rule.value}`)}</code> joins as {rule.role}
          </span>
          <Action
            label="Remove"
            title="Remove this rule"
            submit="Remove the rule"
            danger
            act={() => save(rules.filter((each) => each !== rule))}
          >
            <p>Those who joined by it stay members.</p>
          </Action>
        </div>
      ))}
    </Panel>
  );
}
