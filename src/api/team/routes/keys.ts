import { z } from 'zod';
import { deviceSummary, devicesOf } from '../../../team/access/devices.ts';
import { createKey, revokeKey } from '../../../team/access/keys.ts';
import type { Route } from '../../route.ts';
import { DONE, done, word } from '../../schemas/common.ts';
import { label, newKey } from '../schemas.ts';
import { type TeamAccess, teamRoute } from '../team-access.ts';

const list = teamRoute(
  {
    method: 'get',
    path: '/keys',
    summary: "Each device's key, with its last record, policy version and gaps",
    needs: 'read',
    answer: z.object({ keys: z.array(deviceSummary) }),
  },
  async ({ access: { team } }) => ({ keys: await devicesOf(team.store.db, team.workspace.id) }),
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

export const KEY_ROUTES: Route<TeamAccess>[] = [list, create, revoke];
