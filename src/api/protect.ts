import type { MiddlewareHandler } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { GatelogError } from '../event/error.ts';

const [NONE, SELF] = [["'none'"], ["'self'"]];

/** Nothing inline, nothing from elsewhere, no framing, and no way from a string to markup. */
export const strictHeaders: MiddlewareHandler = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: NONE,
    scriptSrc: SELF,
    styleSrc: SELF,
    imgSrc: SELF,
    connectSrc: SELF,
    baseUri: NONE,
    formAction: NONE,
    frameAncestors: NONE,
    requireTrustedTypesFor: ["'script'"],
  },
  xFrameOptions: 'DENY',
  strictTransportSecurity: false,
});

/** The Host stops DNS rebinding. The Origin stops other pages, even on another port, where cookies are shared. */
export function ownOriginsOnly(origins: readonly string[]): MiddlewareHandler {
  const hosts = origins.map((origin) => new URL(origin).host);
  return async (context, next) => {
    const [host = '', origin] = [context.req.header('host'), context.req.header('origin')];
    if (!hosts.includes(host.toLowerCase()) || (origin !== undefined && !origins.includes(origin))) {
      throw new GatelogError('not-permitted', 'The request is from or for another site.', `Open ${origins[0]}.`);
    }
    context.header('cache-control', 'no-store');
    await next();
  };
}
