import { z } from 'zod';
import { findSessions } from '../../ledger/query-sessions.ts';
import type { Access } from '../access.ts';
import { found, logsOf, type Route, route } from '../route.ts';
import { instant, limit, logId } from '../schemas/common.ts';
import { type Session, type SessionAddress, session, sessionAddress, sessionPage } from '../schemas/sessions.ts';

export async function visibleSession(access: Access, { log, session }: SessionAddress): Promise<Session> {
  return found((await findSessions(access.db, { logs: logsOf(access, log), session }))[0], 'session');
}

const list = route(
  {
    method: 'get',
    path: '/sessions',
    summary: 'Sessions, the most recently active first',
    needs: 'read',
    query: z.object({ log: logId.optional(), until: instant.optional(), limit: limit(50) }),
    answer: sessionPage,
  },
  async ({ access, query }) => {
    const logs = logsOf(access, query.log);
    const sessions = logs.length ? await findSessions(access.db, { logs, until: query.until }, query.limit) : [];
    const last = sessions[query.limit - 1];
    if (!last) return { sessions };
    // A page takes in all that share its last millisecond, since the next one starts before it.
    const next = Date.parse(last.updated);
    const tied = await findSessions(access.db, { logs, since: next, until: next + 1 });
    return { sessions: [...sessions.filter(({ updated }) => updated !== last.updated), ...tied], next };
  },
);

const one = route(
  {
    method: 'get',
    path: '/sessions/{log}/{session}',
    summary: 'One session at a glance. Its records are at /records?session=',
    needs: 'read',
    params: sessionAddress,
    answer: session,
  },
  ({ access, params }) => visibleSession(access, params),
);

export const SESSION_ROUTES: Route[] = [list, one];
