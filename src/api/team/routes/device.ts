// All that a device's key can do.
import { z } from 'zod';
import { signerOf } from '../../../ledger/identity.ts';
import { devicesOf } from '../../../team/access/devices.ts';
import type { Route } from '../../route.ts';
import { deviceOf, type TeamAccess, teamRoute } from '../team-access.ts';

const me = teamRoute(
  {
    method: 'get',
    path: '/me',
    summary: 'Whose key this is, and how many of its records are witnessed',
    needs: 'device',
    answer: z.object({
      id: z.string(),
      name: z.string(),
      workspace: z.string(),
      verifier: z.string(),
      records: z.number(),
    }),
  },
  async ({ access }) => {
    const { key, workspace } = deviceOf(access);
    const [{ records = 0 } = {}] = await devicesOf(access.team.store.db, workspace.id, key.id);
    return {
      id: key.id,
      name: key.name,
      workspace: workspace.name,
      verifier: signerOf(workspace.identity).key.text,
      records,
    };
  },
);

export const DEVICE_ROUTES: Route<TeamAccess>[] = [me];
