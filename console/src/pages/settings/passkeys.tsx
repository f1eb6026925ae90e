import { type PublicKeyCredentialCreationOptionsJSON, startRegistration } from '@simplewebauthn/browser';
import { useMutation } from '@tanstack/react-query';
import { KeyRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { path, send } from '../../api/client.ts';
import { useLive } from '../../api/hooks.ts';
import type { Proofs } from '../../api/types.ts';
import { Form } from '../../ui/form.tsx';
import { Panel } from '../../ui/panel.tsx';
import { Problem } from '../../ui/problem.tsx';
import { moment } from '../../words/format.ts';
import { NoPassphrase } from './no-passphrase.tsx';

async function addPasskey(passphrase?: string): Promise<void> {
  const optionsJSON = await send<PublicKeyCredentialCreationOptionsJSON>('POST', '/passkeys/registration', {
    passphrase,
  });
  await send('POST', '/passkeys', await startRegistration({ optionsJSON }));
}

export function Passkeys(): ReactNode {
  const { passphrase, passkeys = [] } = useLive<Proofs>('/presence').data ?? {};
  const add = useMutation({ mutationFn: addPasskey });
  const remove = useMutation({ mutationFn: (id: string) => send('DELETE', path`/passkeys/${id}`) });
  return (
    <Panel title="Passkeys">
      <p className="muted">
        A passkey stands in for the passphrase when you approve, confirm, reveal or save. Changing the passphrase
        removes them all.
      </p>
      <NoPassphrase />
      {passkeys.map(({ id, added }) => (
        <div key={id} className="cluster">
          <KeyRound size={14} /> Added {moment(Date.parse(added))}
          <button type="button" className="small" onClick={() => remove.mutate(id)}>
            Remove
          </button>
        </div>
      ))}
      {passphrase && (
        <Form key={passkeys.length} className="cluster" onSubmit={(fields) => add.mutate(fields.passphrase)}>
          <input name="passphrase" type="password" aria-label="Passphrase" placeholder="Passphrase" required />
          <button type="submit" disabled={add.isPending}>
            Add a passkey
          </button>
        </Form>
      )}
      <Problem error={add.error ?? remove.error} />
    </Panel>
  );
}
