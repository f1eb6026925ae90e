import { z } from 'zod';
import { findSessions } from '../../ledger/query-sessions.ts';
import { type Route, route } from '../route.ts';
import { DONE, done, whole } from '../schemas/common.ts';
import { sessionAddress } from '../schemas/sessions.ts';
import { type Alarm, alarms, taint } from '../schemas/taint.ts';
import { visibleSession } from './sessions.ts';

const RECENT_SESSIONS = 50;

const ofSession = route(
  {
    method: 'get',
    path: '/sessions/{log}/{session}/taint',
    summary: 'What a session has been exposed to, and where each came from',
    needs: 'read',
    ability: 'taint',
    params: sessionAddress,
    answer: taint,
  },
  async ({ access, ability, params }) => ability.of(await visibleSession(access, params)),
);

const raised = route(
  {
    method: 'get',
    path: '/alarms',
    summary: `Those of the latest ${RECENT_SESSIONS} sessions that have met injected instructions`,
    needs: 'read',
    ability: 'taint',
    answer: alarms,
  },
  async ({ access: { db, logs }, ability }) => {
    const found: Alarm[] = [];
    for (const session of await findSessions(db, { logs }, RECENT_SESSIONS)) {
      const { hostile } = await ability.of(session);
      if (hostile) found.push({ session, hostile });
    }
    return { alarms: found };
  },
);

const clear = route(
  {
    method: 'delete',
    path: '/alarms/{log}/{session}/{seq}',
    summary: 'Clear a false alarm. `seq` is the one that was shown, so that a later one is not cleared unseen',
    needs: 'decide',
    ability: 'taint',
    params: z.object({ ...sessionAddress.shape, seq: whole }),
    answer: done,
  },
  async ({ access, ability, params, person }) => {
    await ability.clear(await visibleSession(access, params), params.seq, person);
    return DONE;
  },
);

export const TAINT_ROUTES: Route[] = [ofSession, raised, clear];
