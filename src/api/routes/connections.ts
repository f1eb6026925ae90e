import { z } from 'zod';
import { talliesFor } from '../queries/tallies.ts';
import { trafficOf } from '../queries/traffic.ts';
import { type Route, route } from '../route.ts';
import { logId } from '../schemas/common.ts';
import { diagnosis, traffic } from '../schemas/connections.ts';

const byHost = route(
  {
    method: 'get',
    path: '/connections',
    summary: 'Each host that was heard in 90 days, with its recent records and gaps, and its last event',
    needs: 'read',
    query: z.object({ log: logId.optional() }),
    answer: traffic,
  },
  ({ access, query }) => trafficOf(access.db, talliesFor(access, query.log)),
);

const doctor = { path: '/connections/doctor', ability: 'doctor', answer: diagnosis } as const;

const findings = route(
  { ...doctor, method: 'get', summary: 'What `gatelog doctor` finds without a probe', needs: 'read' },
  ({ ability }) => ability({ probing: false }),
);

const probe = route(
  { ...doctor, method: 'post', summary: 'The same, with a probe through each installed hook', needs: 'operate' },
  ({ ability }) => ability({ probing: true }),
);

export const CONNECTION_ROUTES: Route[] = [byHost, findings, probe];
