import { z } from 'zod';
import { changeSettings } from '../../../team/policy/versions.ts';
import { settings } from '../../../team/settings.ts';
import { found, type Route } from '../../route.ts';
import { limit, whole } from '../../schemas/common.ts';
import { type TeamAccess, teamRoute } from '../team-access.ts';

const read = teamRoute(
  { method: 'get', path: '/settings', summary: "The workspace's settings", needs: 'manage', answer: settings },
  async ({ access }) => access.team.workspace.settings,
);

const change = teamRoute(
  {
    method: 'put',
    path: '/settings',
    summary: 'Change the settings that are given',
    needs: 'manage',
    body: settings.partial(),
    answer: settings,
  },
  ({ access: { team }, person, body }) => changeSettings(team.store, team.workspace.id, body, person),
);

const version = z.object({ version: z.number(), issued: z.number(), actor: z.string() });

const versions = teamRoute(
  {
    method: 'get',
    path: '/policy/versions',
    summary: 'The versions of the policy, the newest first',
    needs: 'read',
    query: z.object({ offset: whole.default(0), limit: limit(50) }),
    answer: z.object({ versions: z.array(version) }),
  },
  async ({ access: { team }, query }) => {
    const all = team.store.db
      .selectFrom('policies')
      .select(['version', 'issued', 'actor'])
      .where('workspace', '=', team.workspace.id);
    return { versions: await all.orderBy('version', 'desc').limit(query.limit).offset(query.offset).execute() };
  },
);

const one = teamRoute(
  {
    method: 'get',
    path: '/policy/versions/{version}',
    summary: 'One version of the policy',
    needs: 'read',
    params: z.object({ version: whole }),
    answer: version.extend({ text: z.string() }),
  },
  async ({ access: { team }, params }) => {
    const all = team.store.db
      .selectFrom('policies')
      .select(['version', 'issued', 'actor', 'text'])
      .where('workspace', '=', team.workspace.id);
    return found(await all.where('version', '=', params.version).executeTakeFirst(), 'version');
  },
);

export const WORKSPACE_ROUTES: Route<TeamAccess>[] = [read, change, versions, one];
