import { useMutation, useQuery } from '@tanstack/react-query';
import { useLocation } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { send } from '../api/client.ts';
import { useFetched } from '../api/hooks.ts';
import { Field, type Fields, Form } from '../ui/form.tsx';
import { Loaded } from '../ui/loaded.tsx';
import { Problem } from '../ui/problem.tsx';
import { plain } from '../words/format.ts';
import { Door, ProviderButton } from './door.tsx';
import type { Ways } from './types.ts';

export function Invitation(): ReactNode {
  const token = useLocation().hash || 'none';
  const { provider = null } = useFetched<Ways>('/sign-in').data ?? {};
  const look = useQuery({
    queryKey: ['invitation', token],
    queryFn: () => send<{ workspace: string; role: string; email: string | null }>('POST', '/invitation', { token }),
  });
  const accept = useMutation({
    mutationFn: ({ name, ...fields }: Fields) =>
      send('POST', '/invitation/accept', { ...fields, name: name?.trim() || undefined, token }),
    onSuccess: () => location.replace('/'),
  });
  const { data } = look;
  return (
    <Door
      title={data ? `Join ${plain(data.workspace)}` : 'Invitation'}
      lead={data && `You are invited as ${data.role}.`}
    >
      <Loaded query={look}>
        {({ email }) => (
          <>
            <ProviderButton provider={provider} wish={{ invitation: token }} />
            <Form onSubmit={accept.mutate}>
              <Field label="Email address">
                <input
                  name="email"
                  type="email"
                  autoComplete="username"
                  defaultValue={email ?? ''}
                  readOnly={email !== null}
                  required
                />
              </Field>
              <Field label="Name">
                <input name="name" autoComplete="name" />
              </Field>
              <Field label="Choose a password">
                <input name="password" type="password" autoComplete="new-password" required />
              </Field>
              <Problem error={accept.error} />
              <button type="submit" className={provider ? undefined : 'primary'} disabled={accept.isPending}>
                Join
              </button>
            </Form>
          </>
        )}
      </Loaded>
      {look.error && <a href="/">Sign in</a>}
    </Door>
  );
}
