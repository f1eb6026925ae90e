import { sql } from 'kysely';
import { z } from 'zod';
import type { TeamDb } from '../../team/store/store.ts';
import { contains } from '../queries/like.ts';
import type { Condition } from '../queries/record-filters.ts';
import { word } from '../schemas/common.ts';
import { listOf, nextOffset, pageOf, paging } from './paging.ts';
import { member } from './schemas.ts';

export const memberSearch = paging.extend({
  q: word.optional().describe('Part of their name or address'),
  ids: listOf(word).optional().describe('Only these, with commas between'),
});

export const memberPage = z.object({ members: z.array(member), next: nextOffset });
export type MemberPage = z.infer<typeof memberPage>;

export const isCalled = (text: string): Condition =>
  contains(sql`coalesce(name, '') || ' ' || coalesce(email, '')`, text);

/** By address. */
export async function findMembers(
  db: TeamDb,
  workspace: string,
  search: z.infer<typeof memberSearch>,
): Promise<MemberPage> {
  let query = db.selectFrom('members').selectAll().where('workspace', '=', workspace).where('removed', 'is', null);
  if (search.ids) query = query.where('id', 'in', search.ids);
  if (search.q !== undefined) query = query.where(isCalled(search.q));
  const { rows, next } = await pageOf(query.orderBy('email'), search);
  const members = rows.map(({ id, email, name, role, guards, joined }) => ({
    id,
    email,
    name,
    role,
    guards: JSON.parse(guards),
    joined: joined !== null,
  }));
  return { members, next };
}
