import { destination, setSiem, siemOf, siemState } from '../../../team/siem/destination.ts';
import type { Route } from '../../route.ts';
import { DONE, done } from '../../schemas/common.ts';
import { siteOf, type TeamAccess, teamRoute } from '../team-access.ts';

const state = teamRoute(
  { method: 'get', path: '/siem', summary: 'How the stream to the SIEM stands', needs: 'read', answer: siemState },
  ({ access: { team } }) => siemOf(team.store.db, team.workspace.id),
);

const changing = { path: '/siem', needs: 'manage', answer: done } as const;

const set = teamRoute(
  { ...changing, method: 'put', summary: 'Stream every record to an OTLP/HTTP receiver', body: destination },
  ({ context, access: { team }, person, body }) =>
    setSiem(siteOf(context), team.workspace.id, person, body).then(() => DONE),
);

const stop = teamRoute(
  { ...changing, method: 'delete', summary: 'Stop the stream' },
  ({ context, access: { team }, person }) => setSiem(siteOf(context), team.workspace.id, person).then(() => DONE),
);

export const SIEM_ROUTES: Route<TeamAccess>[] = [state, set, stop];
