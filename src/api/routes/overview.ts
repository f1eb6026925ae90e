import { z } from 'zod';
import { HOUR_MS } from '../../ledger/tally.ts';
import { overviewOf } from '../queries/overview.ts';
import { type Route, route } from '../route.ts';
import { instant, logId, whole } from '../schemas/common.ts';
import { overview } from '../schemas/overview.ts';

const LAST_DATE = Date.UTC(9999, 0);

const overTime = route(
  {
    method: 'get',
    path: '/overview',
    summary: 'Calls, verdicts and gaps over time, and the noisiest rules',
    needs: 'read',
    query: z.object({
      log: logId.optional(),
      since: instant.max(LAST_DATE).optional().describe('By default, such that the last bucket ends with this hour'),
      hours: whole.min(1).max(168).default(1).describe('The length of a bucket'),
      buckets: whole.min(1).max(200).default(24),
    }),
    answer: overview,
  },
  ({ access, query: { log, hours, buckets, since = Date.now() - (hours * buckets - 1) * HOUR_MS } }) =>
    overviewOf(access, log, { since, hours, buckets }),
);

export const OVERVIEW_ROUTES: Route[] = [overTime];
