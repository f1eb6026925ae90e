// Passwords tried for each address, whether or not a member has it: a refusal must not tell who has an account.
import { sql } from 'kysely';
import { GatelogError } from '../../event/error.ts';
import { sha256Base64Url } from '../../proof/primitives.ts';
import type { TeamDb } from '../store/store.ts';
import { folded } from './members.ts';

const MAX_ATTEMPTS = 10;
const ATTEMPT_MINUTES = 15;

const addressOf = (workspace: string, email: string): string => sha256Base64Url(`${workspace}\n${folded(email)}`);

/** Counted before the password is checked, and in the database, so that neither haste nor a replica gives a free one. */
export async function spendAttempt(db: TeamDb, workspace: string, email: string): Promise<void> {
  await db
    .deleteFrom('attempts')
    .where('since', '<', Date.now() - ATTEMPT_MINUTES * 60_000)
    .execute();
  const { count } = await db
    .insertInto('attempts')
    .values({ address: addressOf(workspace, email), since: Date.now(), count: 1 })
    .onConflict((conflict) => conflict.column('address').doUpdateSet({ count: sql`attempts.count + 1` }))
    .returning('count')
    .executeTakeFirstOrThrow();
  if (count <= MAX_ATTEMPTS) return;
  throw new GatelogError(
    'too-many',
    'There were too many wrong passwords.',
    `Try again in ${ATTEMPT_MINUTES} minutes.`,
  );
}

export async function forgetAttempts(db: TeamDb, workspace: string, email: string): Promise<void> {
  await db.deleteFrom('attempts').where('address', '=', addressOf(workspace, email)).execute();
}
