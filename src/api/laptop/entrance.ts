import { Hono } from 'hono';
import { setCookie } from 'hono/cookie';
import { parse } from 'hono/utils/cookie';
import { GatelogError } from '../../event/error.ts';
import type { Home } from '../../system/home.ts';
import { webApp } from '../web-app.ts';
import { COOKIE_MS, Tokens } from './tokens.ts';

/** Turns a one-time link into a cookie, which lets its holder read. */
export class Entrance {
  private readonly links: Tokens;
  private readonly cookies: Tokens;
  private readonly cookieName: string;

  constructor(home: Home, port: number) {
    this.links = new Tokens(home, 'links');
    this.cookies = new Tokens(home, 'cookies');
    // Ports share their cookies, and two homes may each have a console.
    this.cookieName = `gatelog_${port}`;
  }

  pages(): Hono {
    return new Hono().get('/enter', (context) => {
      // A link's preview asks with HEAD, and must not use it up.
      if (context.req.method === 'HEAD') return webApp(context);
      if (!this.links.spend(context.req.query('token') ?? '')) {
        context.status(401);
        return webApp(context);
      }
      const options = { httpOnly: true, sameSite: 'Strict', path: '/', maxAge: COOKIE_MS / 1000 } as const;
      setCookie(context, this.cookieName, this.cookies.issue(), options);
      return context.redirect('/', 303);
    });
  }

  /** The request's cookie, if it is one of ours. */
  visitorOf({ headers }: Request): string {
    const cookie = parse(headers.get('cookie') ?? '')[this.cookieName];
    if (cookie !== undefined && this.cookies.holds(cookie)) return cookie;
    throw new GatelogError('unknown-caller', 'You are not signed in.', 'Run `gatelog console` for a new link.');
  }

  signOut(visitor: string): void {
    this.cookies.spend(visitor);
  }
}
