import { z } from 'zod';
import { changeMember, invite, removeMember } from '../../../team/access/members.ts';
import type { Route } from '../../route.ts';
import { DONE, done, word } from '../../schemas/common.ts';
import { findMembers, memberPage, memberSearch } from '../find-members.ts';
import { email, invitation, invitationLink, standing } from '../schemas.ts';
import { siteOf, type TeamAccess, teamRoute } from '../team-access.ts';

const params = z.object({ id: word });

const list = teamRoute(
  {
    method: 'get',
    path: '/members',
    summary: 'Members, and those who are invited',
    needs: 'read',
    query: memberSearch,
    answer: memberPage,
  },
  ({ access: { team }, query }) => findMembers(team.store.db, team.workspace.id, query),
);

const add = teamRoute(
  {
    method: 'post',
    path: '/members',
    summary: 'Invite someone. A member who is invited again keeps their standing, and chooses a new password',
    needs: 'manage',
    body: standing.extend({ email }),
    answer: invitation,
  },
  async ({ context, access: { team }, person, body }) => {
    const made = await invite(team.store, team.workspace.id, body, person);
    return { ...made, url: invitationLink(siteOf(context).url, made.token) };
  },
);

const change = teamRoute(
  {
    method: 'put',
    path: '/members/{id}',
    summary: "Set a member's roles",
    needs: 'manage',
    params,
    body: standing,
    answer: done,
  },
  async ({ access: { team }, person, params: { id }, body }) => {
    await changeMember(team.store, team.workspace.id, id, body, person);
    return DONE;
  },
);

const remove = teamRoute(
  {
    method: 'delete',
    path: '/members/{id}',
    summary: 'Remove a member, and revoke their keys',
    needs: 'manage',
    params,
    answer: done,
  },
  async ({ access: { team }, person, params: { id } }) => {
    await removeMember(team.store, team.workspace.id, id, person);
    return DONE;
  },
);

export const MEMBER_ROUTES: Route<TeamAccess>[] = [list, add, change, remove];
