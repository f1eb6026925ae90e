import { timingSafeEqual } from 'node:crypto';
import { GatelogError } from '../../event/error.ts';
import { matchesWildcard } from '../../guard/patterns.ts';
import { sha256Base64Url } from '../../proof/primitives.ts';
import { folded, membersOf } from '../access/members.ts';
import { storable } from '../logs/indexable.ts';
import type { MemberRow } from '../store/tables.ts';
import type { WitnessRow } from '../store/witness-schema.ts';
import type { Keeping, Vault } from '../vault.ts';
import { cloudTrailSightings } from './cloudtrail.ts';
import { gitHubSightings, signatureOf } from './github.ts';
import type { Sighting } from './sighting.ts';
import type { Scope } from './witnesses.ts';

const ROWS_AT_ONCE = 1000;

const same = (a: string, b: string): boolean =>
  timingSafeEqual(Buffer.from(sha256Base64Url(a)), Buffer.from(sha256Base64Url(b)));

function isGenuine(witness: WitnessRow, vault: Vault, bytes: Uint8Array, headers: Headers): boolean {
  const secret = vault.decrypt(witness.secret, [witness.workspace, 'witness', witness.id]);
  if (witness.kind === 'github') return same(headers.get('x-hub-signature-256') ?? '', signatureOf(bytes, secret));
  return same(headers.get('authorization')?.replace(/^bearer +/i, '') ?? '', secret);
}

const fits = (patterns: string[], text: string): boolean =>
  patterns.length === 0 || patterns.some((pattern) => matchesWildcard(folded(pattern), folded(text)));

function memberFinder(members: MemberRow[], { people }: Scope): (sighting: Sighting) => string | null {
  const ids = new Map(
    members.flatMap(({ id, email }): [string, string][] => [
      [id, id],
      [email ?? id, id],
    ]),
  );
  const named = new Map(Object.entries(people).map(([name, member]) => [folded(name), member]));
  return ({ actor, email = '' }) => ids.get(folded(named.get(folded(actor)) ?? email)) ?? null;
}

/** Keeps what a witness delivers, to be matched. Gives how many sightings were new. */
export async function hear(
  { store, vault }: Keeping,
  id: string,
  bytes: Uint8Array,
  headers: Headers,
): Promise<number> {
  const { db } = store;
  const witness = await db.selectFrom('witnesses').selectAll().where('id', '=', id).executeTakeFirst();
  if (!witness || !isGenuine(witness, vault, bytes, headers))
    throw new GatelogError(
      'unknown-caller',
      'The witness or its secret is wrong.',
      'Check the address and the secret.',
    );
  const { workspace, kind } = witness;
  const scope: Scope = JSON.parse(witness.scope);
  const seen = kind === 'github' ? gitHubSightings(bytes, headers) : await cloudTrailSightings(bytes);
  const [memberOf, now] = [memberFinder(await membersOf(db, workspace), scope), Date.now()];
  const rows = seen
    .filter(({ actor, target }) => fits(scope.actors, actor) && fits(scope.targets, target))
    .map((sighting) => ({
      workspace,
      witness: id,
      event: storable(sighting.event),
      digest: storable(sighting.digest),
      time: Math.max(0, Math.min(sighting.time, now)),
      received: now,
      what: storable(sighting.what),
      actor: storable(sighting.actor),
      target: storable(sighting.target),
      member: memberOf(sighting),
      acts: JSON.stringify(sighting.acts),
      tip: /^[\da-f]{40,64}$/.test(sighting.tip ?? '') ? sighting.tip : null,
      moved: Number(sighting.moved ?? false),
      status: 'waiting' as const,
      due: now,
    }));
  // Each is known by its id, so a delivery that breaks off can be sent again.
  let added = 0;
  for (let at = 0; at < rows.length; at += ROWS_AT_ONCE) {
    const adding = db.insertInto('sightings').values(rows.slice(at, at + ROWS_AT_ONCE));
    added += (
      await adding
        .onConflict((conflict) => conflict.doNothing())
        .returning('id')
        .execute()
    ).length;
  }
  await store.transact(async (tx) => {
    await tx.db.updateTable('witnesses').set({ heard: now }).where('id', '=', id).execute();
    tx.announce(workspace);
  });
  return added;
}
