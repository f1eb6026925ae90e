import type { Context } from 'hono';
import { deleteCookie, setCookie } from 'hono/cookie';
import type { CookieOptions } from 'hono/utils/cookie';
import { z } from 'zod';
import { GatelogError, messageOf } from '../../../event/error.ts';
import { parseBody } from '../../../event/record.ts';
import { plain } from '../../../event/words.ts';
import { signInVouched } from '../../../team/access/identities.ts';
import { flow, type Provider } from '../../../team/access/oidc.ts';
import { API_ROOT, type Route } from '../../route.ts';
import { word } from '../../schemas/common.ts';
import { label } from '../schemas.ts';
import { setSession } from '../session-cookie.ts';
import { siteOf, type TeamAccess, teamRoute } from '../team-access.ts';

const FLOW_COOKIE = 'gatelog_flow';
const FLOW_SECONDS = 600;
const CALLBACK = '/oidc/callback';

const wish = z.object({ workspace: label.optional(), invitation: word.optional() });

/** Lax, since the provider's redirect comes from another site. */
const cookieAt = (url: string): CookieOptions => ({
  httpOnly: true,
  sameSite: 'Lax',
  path: '/',
  prefix: url.startsWith('https:') ? 'host' : undefined,
});

function providerOf(context: Context): Provider {
  const { provider } = siteOf(context);
  if (provider) return provider;
  throw new GatelogError('unsupported', 'This server has no identity provider.', 'Start it with --oidc-issuer.');
}

const ways = teamRoute(
  {
    method: 'get',
    path: '/sign-in',
    summary: 'The ways to sign in: the host of the identity provider, and whether a workspace must be named',
    needs: 'nothing',
    answer: z.object({ provider: z.string().nullable(), several: z.boolean() }),
  },
  async ({ context }) => {
    const { store, provider } = siteOf(context);
    const workspaces = await store.db.selectFrom('workspaces').select('id').limit(2).execute();
    return { provider: provider?.host ?? null, several: workspaces.length > 1 };
  },
);

const start = teamRoute(
  {
    method: 'post',
    path: '/oidc/start',
    summary: 'Begin to sign in at the identity provider. The browser goes to `url`',
    needs: 'nothing',
    body: wish,
    answer: z.object({ url: z.string() }),
  },
  async ({ context, body }) => {
    const { url } = siteOf(context);
    const started = await providerOf(context).start(url + API_ROOT + CALLBACK);
    setCookie(context, FLOW_COOKIE, JSON.stringify({ ...started.flow, ...body }), {
      ...cookieAt(url),
      maxAge: FLOW_SECONDS,
    });
    return { url: started.url };
  },
);

/** Gives a session's token. */
async function finish(context: Context, provider: Provider): Promise<string> {
  const { store, url } = siteOf(context);
  const kept = flow.extend(wish.shape).safeParse(parseBody(deleteCookie(context, FLOW_COOKIE, cookieAt(url)) ?? ''));
  if (!kept.success) throw new Error('it was not begun in this browser, or has lapsed');
  const landed = new URL(url + API_ROOT + CALLBACK + new URL(context.req.url).search);
  return signInVouched(store, await provider.finish(landed, kept.data), kept.data);
}

const callback = teamRoute(
  {
    method: 'get',
    path: CALLBACK,
    summary: 'Where the identity provider sends the browser back to',
    needs: 'nothing',
    answer: 'text/plain',
  },
  async ({ context }) => {
    const provider = providerOf(context);
    try {
      setSession(context, await finish(context, provider));
      return context.redirect('/');
    } catch (error) {
      if (!(error instanceof GatelogError)) console.error(plain(`A sign-in failed: ${messageOf(error)}`));
      // Only a code travels, so that no link can put words on the sign-in page.
      return context.redirect(`/?failed=${error instanceof GatelogError ? error.code : 'provider'}`);
    }
  },
);

export const OIDC_ROUTES: Route<TeamAccess>[] = [ways, start, callback];
