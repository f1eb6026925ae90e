import { z } from 'zod';
import { acceptInvitation, invitedBy, signIn } from '../../../team/access/accounts.ts';
import { dropToken } from '../../../team/access/tokens.ts';
import { workspaceById } from '../../../team/workspace.ts';
import type { Route } from '../../route.ts';
import { DONE, done, word } from '../../schemas/common.ts';
import { email, label, password, standing } from '../schemas.ts';
import { sessionOf, setSession } from '../session-cookie.ts';
import { siteOf, type TeamAccess, teamRoute } from '../team-access.ts';

const look = teamRoute(
  {
    method: 'post',
    path: '/invitation',
    summary: 'What an invitation is to',
    needs: 'nothing',
    body: z.object({ token: word }),
    answer: standing.pick({ role: true }).extend({ workspace: z.string(), email: z.string().nullable() }),
  },
  async ({ context, body }) => {
    const { db } = siteOf(context).store;
    const { workspace, role, email } = await invitedBy(db, body.token);
    return { workspace: (await workspaceById(db, workspace)).name, role, email };
  },
);

const accept = teamRoute(
  {
    method: 'post',
    path: '/invitation/accept',
    summary: 'Use an invitation: choose a password, and be signed in',
    needs: 'nothing',
    body: z.object({ token: word, email: email.optional(), name: label.optional(), password }),
    answer: done,
  },
  async ({ context, body }) => {
    const { store, hashing } = siteOf(context);
    setSession(context, await hashing.inTurn(() => acceptInvitation(store, body)));
    return DONE;
  },
);

const enter = teamRoute(
  {
    method: 'post',
    path: '/sign-in',
    summary: 'Sign in with a local account. `workspace` is needed where the server has several',
    needs: 'nothing',
    body: z.object({ workspace: label.optional(), email, password }),
    answer: done,
  },
  async ({ context, body }) => {
    const { store, hashing } = siteOf(context);
    setSession(context, await hashing.inTurn(() => signIn(store, body)));
    return DONE;
  },
);

const leave = teamRoute(
  { method: 'post', path: '/sign-out', summary: 'End this session', needs: 'read', answer: done },
  async ({ context, access }) => {
    await dropToken(access.team.store.db, sessionOf(context.req.raw, siteOf(context).url) ?? '');
    setSession(context);
    return DONE;
  },
);

export const SIGN_IN_ROUTES: Route<TeamAccess>[] = [look, accept, enter, leave];
