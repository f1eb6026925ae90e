import { z } from 'zod';
import { ALARMS, acknowledge } from '../../../team/alerts/problems.ts';
import { PROBLEMS } from '../../../team/store/tables.ts';
import type { Route } from '../../route.ts';
import { DONE, done, word } from '../../schemas/common.ts';
import { type TeamAccess, teamRoute } from '../team-access.ts';

const MAX_LISTED = 500;

const address = z.object({ device: word, kind: z.enum(PROBLEMS) });

const problem = address.extend({
  message: z.string(),
  since: z.string(),
  alarm: z.boolean().describe('Acknowledging it lets the device go on in a new log'),
});

const list = teamRoute(
  {
    method: 'get',
    path: '/problems',
    summary: 'What is wrong with devices now, alarms first',
    needs: 'read',
    answer: z.object({ problems: z.array(problem) }),
  },
  async ({ access: { team } }) => {
    const open = team.store.db
      .selectFrom('problems')
      .selectAll()
      .where('workspace', '=', team.workspace.id)
      .where('since', 'is not', null);
    const rows = await open
      .orderBy((is) => is('kind', 'in', ALARMS), 'desc')
      .orderBy('since', 'desc')
      .limit(MAX_LISTED)
      .execute();
    return {
      problems: rows.map(({ subject, kind, message, since }) => ({
        device: subject,
        kind,
        message,
        since: new Date(since ?? 0).toISOString(),
        alarm: ALARMS.includes(kind),
      })),
    };
  },
);

const accept = teamRoute(
  {
    method: 'post',
    path: '/problems/{device}/{kind}/acknowledge',
    summary: 'Acknowledge a problem',
    needs: 'manage',
    params: address,
    answer: done,
  },
  async ({ access: { team }, person, params }) => {
    await acknowledge(team.store, team.workspace, params.device, params.kind, person);
    return DONE;
  },
);

export const PROBLEM_ROUTES: Route<TeamAccess>[] = [list, accept];
