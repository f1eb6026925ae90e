import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { send } from '../api/client.ts';
import { Field, type Fields, Form } from '../ui/form.tsx';
import { Notice } from '../ui/notice.tsx';
import { Problem } from '../ui/problem.tsx';
import { useView } from '../ui/view.ts';
import { Door, ProviderButton } from './door.tsx';
import type { Ways } from './types.ts';

const FAILURES = new Map([
  ['not-permitted', 'That account is no member of this workspace. Ask an owner for an invitation, and open its link.'],
  ['unknown-caller', 'The invitation is used or has lapsed. Ask an owner for a new one.'],
  ['conflict', 'That account is already another member. Sign in without the invitation.'],
  ['bad-input', 'This server has several workspaces. Name yours.'],
]);

export function SignIn({ provider, several }: Ways): ReactNode {
  const [{ failed }] = useView();
  const [named, setNamed] = useState('');
  const workspace = named.trim() || undefined;
  const enter = useMutation({
    mutationFn: (fields: Fields) => send('POST', '/sign-in', { ...fields, workspace }),
    // Afresh, so that nothing that an earlier member loaded stays in memory.
    onSuccess: () => (failed ? location.assign('/') : location.reload()),
  });
  return (
    <Door title="Sign in">
      {failed && (
        <Notice tone="bad">{FAILURES.get(failed) ?? 'The identity provider did not sign you in. Try again.'}</Notice>
      )}
      {several && (
        <Field label="Workspace">
          <input autoComplete="organization" value={named} onChange={({ target }) => setNamed(target.value)} />
        </Field>
      )}
      <ProviderButton provider={provider} wish={{ workspace }} />
      <Form onSubmit={enter.mutate}>
        <Field label="Email address">
          <input name="email" type="email" autoComplete="username" required />
        </Field>
        <Field label="Password">
          <input name="password" type="password" autoComplete="current-password" required />
        </Field>
        <Problem error={enter.error} />
        <button type="submit" className={provider ? undefined : 'primary'} disabled={enter.isPending}>
          Sign in
        </button>
      </Form>
    </Door>
  );
}
