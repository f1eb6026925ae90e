import { z } from 'zod';
import { assignKey, createKey, revokeKey } from '../../../team/access/keys.ts';
import type { Route } from '../../route.ts';
import { DONE, done, word } from '../../schemas/common.ts';
import { devicePage, deviceSearch, findDevices, fleet, fleetOf } from '../find-devices.ts';
import { label, newKey } from '../schemas.ts';
import { type TeamAccess, teamRoute } from '../team-access.ts';

const list = teamRoute(
  {
    method: 'get',
    path: '/keys',
    summary: 'Devices, each with its last record, policy version and gaps: those with a problem first, then the newest',
    needs: 'read',
    query: deviceSearch,
    answer: devicePage,
  },
  ({ access: { team }, query }) => findDevices(team.store.db, team.workspace.id, query),
);

const sums = teamRoute(
  { method: 'get', path: '/fleet', summary: 'All devices, summed up', needs: 'read', answer: fleet },
  ({ access: { team } }) => fleetOf(team.store.db, team.workspace.id),
);

const create = teamRoute(
  {
    method: 'post',
    path: '/keys',
    summary: 'Make a key for one device',
    needs: 'manage',
    body: z.object({
      name: label,
      member: label
        .nullable()
        .optional()
        .describe('Whose device it is: by default yours, and null for a shared machine'),
    }),
    answer: newKey,
  },
  ({ access: { team }, person, body: { name, member = person.actor } }) =>
    createKey(team.store, team.workspace.id, { name, member }, person),
);

const assign = teamRoute(
  {
    method: 'put',
    path: '/keys/{id}',
    summary: 'Say whose device it is. By default they cannot approve its crossings',
    needs: 'manage',
    params: z.object({ id: word }),
    body: z.object({ member: label }),
    answer: done,
  },
  async ({ access: { team }, person, params: { id }, body }) => {
    await assignKey(team.store, team.workspace.id, id, body.member, person);
    return DONE;
  },
);

const revoke = teamRoute(
  {
    method: 'delete',
    path: '/keys/{id}',
    summary: 'Revoke a key. What it has sent stays',
    needs: 'manage',
    params: z.object({ id: word }),
    answer: done,
  },
  async ({ access: { team }, person, params: { id } }) => {
    await revokeKey(team.store, team.workspace.id, id, person);
    return DONE;
  },
);

export const KEY_ROUTES: Route<TeamAccess>[] = [list, sums, create, assign, revoke];
