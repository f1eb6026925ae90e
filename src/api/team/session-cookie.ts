import type { Context } from 'hono';
import { setCookie } from 'hono/cookie';
import { parse } from 'hono/utils/cookie';
import { LIFE_MS } from '../../team/access/tokens.ts';
import { siteOf } from './team-access.ts';

const isSecure = (url: string): boolean => url.startsWith('https:');

/** The prefix keeps a sibling domain from planting a session. */
const nameAt = (url: string): string => (isSecure(url) ? '__Host-gatelog_team' : 'gatelog_team');

export const sessionOf = ({ headers }: Request, url: string): string | undefined =>
  parse(headers.get('cookie') ?? '')[nameAt(url)];

/** Without a token, removes the cookie. */
export function setSession(context: Context, token = ''): void {
  const { url } = siteOf(context);
  const maxAge = token ? LIFE_MS.session / 1000 : 0;
  setCookie(context, nameAt(url), token, {
    httpOnly: true,
    sameSite: 'Strict',
    path: '/',
    secure: isSecure(url),
    maxAge,
  });
}
