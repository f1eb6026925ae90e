import { readPassphrase } from '../../system/passphrase.ts';
import type { Route } from '../route.ts';
import { DONE, done } from '../schemas/common.ts';
import { proofs, unlocked, withPassphrase } from '../schemas/presence.ts';
import { type LaptopAccess, laptopRoute } from './laptop-access.ts';
import { readPasskeys } from './passkeys.ts';
import { checkPassphrase } from './presence.ts';

const ways = laptopRoute(
  { method: 'get', path: '/presence', summary: 'How a person can show themself', needs: 'read', answer: proofs },
  async ({ access: { laptop } }) => ({
    passphrase: readPassphrase(laptop.home) !== undefined,
    passkeys: readPasskeys(laptop.home).map(({ id, added }) => ({ id, added })),
  }),
);

const unlock = laptopRoute(
  {
    method: 'post',
    path: '/presence',
    summary: 'Show a person, by the passphrase',
    needs: 'read',
    body: withPassphrase,
    answer: unlocked,
  },
  async ({ access: { laptop }, body }) => {
    await checkPassphrase(laptop.home, body.passphrase);
    return laptop.presence.grant(laptop.visitor, 'passphrase');
  },
);

const lock = laptopRoute(
  { method: 'delete', path: '/presence', summary: "End this browser's presence", needs: 'read', answer: done },
  async ({ access: { laptop } }) => {
    laptop.presence.end(laptop.visitor);
    return DONE;
  },
);

const signOut = laptopRoute(
  { method: 'delete', path: '/caller', summary: 'Sign out', needs: 'read', answer: done },
  async ({ access: { laptop } }) => {
    laptop.entrance.signOut(laptop.visitor);
    return DONE;
  },
);

export const PRESENCE_ROUTES: Route<LaptopAccess>[] = [ways, unlock, lock, signOut];
