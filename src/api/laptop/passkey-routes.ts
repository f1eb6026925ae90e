import type { AuthenticationResponseJSON, RegistrationResponseJSON } from '@simplewebauthn/server';
import { z } from 'zod';
import { GatelogError } from '../../event/error.ts';
import { withLedger } from '../../ledger/with-ledger.ts';
import { found, type Route } from '../route.ts';
import { DONE, done } from '../schemas/common.ts';
import { unlocked, withPassphrase } from '../schemas/presence.ts';
import { type LaptopAccess, laptopRoute } from './laptop-access.ts';
import { readPasskeys, storePasskey } from './passkeys.ts';
import { checkPassphrase } from './presence.ts';

/** WebAuthn takes no address as a host's name. */
const RP_ID = 'localhost';

const webauthn = (): Promise<typeof import('@simplewebauthn/server')> => import('@simplewebauthn/server');

const options = z.looseObject({ challenge: z.string() });
const credential = z.looseObject({ id: z.string().max(2000) });

function refuse(cause?: unknown): never {
  throw new GatelogError('not-permitted', 'The passkey was not accepted.', 'Use the passphrase.', { cause });
}

function expectations({ laptop }: LaptopAccess, purpose: 'add' | 'use'): Expectations {
  const expectedChallenge = laptop.presence.takeChallenge(laptop.visitor, purpose) ?? refuse();
  return { expectedChallenge, expectedOrigin: laptop.origin, expectedRPID: RP_ID };
}

type Expectations = Record<'expectedChallenge' | 'expectedOrigin' | 'expectedRPID', string>;

const beginAdding = laptopRoute(
  {
    method: 'post',
    path: '/passkeys/registration',
    summary: 'Start to add a passkey. Only the passphrase can',
    needs: 'read',
    body: withPassphrase,
    answer: options,
  },
  async ({ access: { laptop, caller }, body }) => {
    await checkPassphrase(laptop.home, body.passphrase);
    const made = await (await webauthn()).generateRegistrationOptions({
      rpName: 'Gatelog',
      rpID: RP_ID,
      userName: `Gatelog on ${caller.place}`,
      excludeCredentials: readPasskeys(laptop.home).map(({ id }) => ({ id })),
      authenticatorSelection: { residentKey: 'discouraged', userVerification: 'required' },
    });
    laptop.presence.setChallenge(laptop.visitor, 'add', made.challenge);
    return { ...made };
  },
);

const add = laptopRoute(
  {
    method: 'post',
    path: '/passkeys',
    summary: 'Finish adding a passkey',
    needs: 'read',
    body: credential,
    answer: done,
  },
  async ({ access, body }) => {
    const asked = { ...expectations(access, 'add'), response: body as unknown as RegistrationResponseJSON };
    const { registrationInfo } = await (await webauthn()).verifyRegistrationResponse(asked).catch(refuse);
    const { id, publicKey, counter } = registrationInfo?.credential ?? refuse();
    const { laptop, caller } = access;
    const draft = { type: 'passkey.added', fields: { via: 'passphrase' } };
    await withLedger(laptop.home, (ledger) => ledger.note(draft, { actor: caller.actor }));
    const added = new Date().toISOString();
    storePasskey(laptop.home, id, { id, publicKey: Buffer.from(publicKey).toString('base64url'), counter, added });
    return DONE;
  },
);

const remove = laptopRoute(
  {
    method: 'delete',
    path: '/passkeys/{id}',
    summary: 'Remove a passkey',
    needs: 'manage',
    params: credential,
    answer: done,
  },
  async ({ access: { laptop }, person: { actor, via }, params }) => {
    const { id } = found(
      readPasskeys(laptop.home).find((each) => each.id === params.id),
      'passkey',
    );
    await withLedger(laptop.home, (ledger) => ledger.note({ type: 'passkey.removed', fields: { via } }, { actor }));
    storePasskey(laptop.home, id);
    return DONE;
  },
);

const beginUsing = laptopRoute(
  { method: 'post', path: '/presence/challenge', summary: 'Start to use a passkey', needs: 'read', answer: options },
  async ({ access: { laptop } }) => {
    const allowCredentials = readPasskeys(laptop.home).map(({ id }) => ({ id }));
    const asked = { rpID: RP_ID, allowCredentials, userVerification: 'required' } as const;
    const made = await (await webauthn()).generateAuthenticationOptions(asked);
    laptop.presence.setChallenge(laptop.visitor, 'use', made.challenge);
    return { ...made };
  },
);

const use = laptopRoute(
  {
    method: 'post',
    path: '/presence/passkey',
    summary: 'Show a person, by a passkey',
    needs: 'read',
    body: credential,
    answer: unlocked,
  },
  async ({ access, body }) => {
    const { home, presence, visitor } = access.laptop;
    const expected = expectations(access, 'use');
    const passkey = readPasskeys(home).find(({ id }) => id === body.id) ?? refuse();
    const { verified, authenticationInfo } = await (await webauthn())
      .verifyAuthenticationResponse({
        ...expected,
        response: body as unknown as AuthenticationResponseJSON,
        credential: { ...passkey, publicKey: new Uint8Array(Buffer.from(passkey.publicKey, 'base64url')) },
      })
      .catch(refuse);
    if (!verified) refuse();
    storePasskey(home, passkey.id, { ...passkey, counter: authenticationInfo.newCounter });
    return presence.grant(visitor, 'passkey');
  },
);

export const PASSKEY_ROUTES: Route<LaptopAccess>[] = [beginAdding, add, remove, beginUsing, use];
