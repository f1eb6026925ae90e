import { rmSync } from 'node:fs';
import { withLedger } from '../../ledger/with-ledger.ts';
import { type Membership, readMembership } from '../../policy/team-source.ts';
import { ifPossible } from '../../system/attempt.ts';
import type { Home } from '../../system/home.ts';
import { writeStored } from '../../system/stored.ts';
import { checkInReply, identity } from '../protocol.ts';
import { laterPolicy, USUAL_MS } from './check-in.ts';
import { exchange, type Server } from './client.ts';

/** Asks the server whose key this is, and for its policy. Nothing is changed yet. */
export async function offerFrom(home: Home, server: Server): Promise<Membership> {
  const { workspace, verifier } = await exchange(server, { path: '/me', reply: identity, withinMs: USUAL_MS });
  const { policy } = await exchange(server, {
    path: '/me/check-in',
    body: {},
    reply: checkInReply,
    withinMs: USUAL_MS,
  });
  return {
    ...server,
    workspace,
    verifier,
    policy: laterPolicy(
      policy,
      verifier,
      ifPossible(() => readMembership(home)),
    ),
  };
}

/** Joins, or without a membership leaves. */
export function changeMembership(home: Home, membership?: Membership): Promise<void> {
  return withLedger(home, (ledger) =>
    ledger.db.transact(() => {
      if (membership) ledger.note({ type: 'team.joined', fields: { team: membership.verifier } });
      // The next event seals each policy afresh, and tells the relay whether it may fail open.
      ledger.db.run("DELETE FROM meta WHERE key LIKE 'policy:%'");
      rmSync(home.failOpen, { force: true });
      if (membership) writeStored(home.team, membership);
      else for (const path of [home.team, home.teamCursor]) rmSync(path, { force: true });
    }),
  );
}
