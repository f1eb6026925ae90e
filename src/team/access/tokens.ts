// Invitations and sessions: secrets that lapse, of which the database holds only hashes.
import { HOUR_MS } from '../../ledger/tally.ts';
import { sha256Base64Url } from '../../proof/primitives.ts';
import { newSecret } from '../ids.ts';
import type { TeamDb } from '../store/store.ts';
import type { MemberRow, TeamTables } from '../store/tables.ts';

type Kind = TeamTables['tokens']['kind'];

export const LIFE_MS: Record<Kind, number> = { invitation: 7 * 24 * HOUR_MS, session: 12 * HOUR_MS };

export async function issueToken(db: TeamDb, kind: Kind, member: string): Promise<string> {
  const token = newSecret();
  await db.deleteFrom('tokens').where('member', '=', member).where('expires', '<', Date.now()).execute();
  await db
    .insertInto('tokens')
    .values({ hash: sha256Base64Url(token), kind, member, expires: Date.now() + LIFE_MS[kind] })
    .execute();
  return token;
}

export function holderOf(db: TeamDb, kind: Kind, token: string): Promise<MemberRow | undefined> {
  return db
    .selectFrom('tokens as t')
    .innerJoin('members as m', 'm.id', 't.member')
    .selectAll('m')
    .where('t.hash', '=', sha256Base64Url(token))
    .where('t.kind', '=', kind)
    .where('t.expires', '>', Date.now())
    .where('m.removed', 'is', null)
    .executeTakeFirst();
}

export async function dropToken(db: TeamDb, token: string): Promise<void> {
  await db.deleteFrom('tokens').where('hash', '=', sha256Base64Url(token)).execute();
}

export async function dropTokensOf(
  db: TeamDb,
  member: string,
  kinds: Kind[] = ['invitation', 'session'],
): Promise<void> {
  await db.deleteFrom('tokens').where('member', '=', member).where('kind', 'in', kinds).execute();
}
