import { hostname } from 'node:os';
import type { Hono } from 'hono';
import { whoseRecords } from '../../engine/entries.ts';
import { decideReview } from '../../guard/reviews.ts';
import { readIdentity } from '../../ledger/identity.ts';
import { LOCAL_LOG } from '../../ledger/migrations.ts';
import { withLedger } from '../../ledger/with-ledger.ts';
import { Policies } from '../../policy/policies.ts';
import { statIfThere } from '../../system/files.ts';
import type { Home } from '../../system/home.ts';
import { createApp } from '../app.ts';
import { PERMISSIONS } from '../schemas/caller.ts';
import { Entrance } from './entrance.ts';
import { Feed } from './feed.ts';
import { laptopAbilities } from './laptop-abilities.ts';
import type { LaptopAccess } from './laptop-access.ts';
import { PASSKEY_ROUTES } from './passkey-routes.ts';
import { policyFile } from './policy-file.ts';
import { Presence } from './presence.ts';
import { PRESENCE_ROUTES } from './presence-routes.ts';
import { Reader } from './reader.ts';

/** The console of one home: one log, and one person who may do everything. */
export function laptopApp(home: Home, port: number): Hono {
  const entrance = new Entrance(home, port);
  const presence = new Presence(home);
  const reader = new Reader(home);
  const policies = new Policies(home, false);
  const changed = (path: string): number | undefined => statIfThere(path)?.ctimeMs;
  const logVersion = (): string => `${reader.version()} ${changed(home.checkpoint)}`;
  const feed = new Feed(() => `${logVersion()} ${changed(home.policy)} ${changed(home.passphrase)}`);
  const abilities = laptopAbilities(home, reader, logVersion);

  async function admit(request: Request): Promise<LaptopAccess> {
    const visitor = entrance.visitorOf(request);
    const { actor } = whoseRecords((await policies.inForce()).policy, readIdentity(home));
    return {
      caller: { actor, place: hostname(), permissions: [...PERMISSIONS], features: ['presence'] },
      db: reader.current().queries,
      logs: [LOCAL_LOG],
      person: async () => ({ actor, via: presence.shownBy(visitor, request) }),
      decideReview: ({ id }, answer) => withLedger(home, (ledger) => decideReview(ledger, id, answer)),
      policy: policyFile(home),
      watch: (changed) => feed.watch(changed),
      abilities,
      laptop: { home, origin: `http://localhost:${port}`, visitor, presence, entrance },
    };
  }

  const origins = ['localhost', '127.0.0.1', '[::1]'].map((name) => `http://${name}:${port}`);
  return createApp({ origins, admit, routes: [...PRESENCE_ROUTES, ...PASSKEY_ROUTES], pages: entrance.pages() });
}
