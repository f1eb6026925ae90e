import { startAuthentication } from '@simplewebauthn/browser';
import { useMutation } from '@tanstack/react-query';
import { KeyRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { send } from '../api/client.ts';
import { useLive } from '../api/hooks.ts';
import { answerQuestion, question } from '../api/presence.ts';
import { useStore } from '../api/store.ts';
import type { Proofs, Unlocked } from '../api/types.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Field, Form } from '../ui/form.tsx';
import { Problem } from '../ui/problem.tsx';

async function prove(passphrase?: string): Promise<Unlocked> {
  if (passphrase !== undefined) return send('POST', '/presence', { passphrase });
  const optionsJSON = await send<PublicKeyCredentialRequestOptionsJSON>('POST', '/presence/challenge');
  return send('POST', '/presence/passkey', await startAuthentication({ optionsJSON } as never));
}

function Question(): ReactNode {
  const { passkeys = [] } = useLive<Proofs>('/presence').data ?? {};
  const { mutate, isPending, error } = useMutation({ mutationFn: prove, onSuccess: answerQuestion });
  return (
    <Dialog title="Show that it is you" onClose={() => answerQuestion()}>
      <Form onSubmit={({ passphrase = '' }) => mutate(passphrase)}>
        <Field label="Passphrase" hint="An agent can open this page, but does not know this. It lasts five minutes.">
          <input name="passphrase" type="password" autoComplete="current-password" required />
        </Field>
        <Problem error={error} />
        <div className="cluster end">
          {passkeys.length > 0 && (
            <button type="button" disabled={isPending} onClick={() => mutate(undefined)}>
              <KeyRound size={14} /> Use a passkey
            </button>
          )}
          <button type="submit" className="primary" disabled={isPending}>
            Continue
          </button>
        </div>
      </Form>
    </Dialog>
  );
}

export const UnlockDialog = (): ReactNode => useStore(question) && <Question />;
