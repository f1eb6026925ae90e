import { Hono } from 'hono';
import { createApp } from '../app.ts';
import { admitAt } from './admit.ts';
import { TEAM_ROUTES } from './routes/all.ts';
import type { Site } from './team-access.ts';

/**
 * The API and the web app for every workspace. What a load balancer or a monitor asks comes before the check of the
 * Host, since they call a replica by its own address.
 */
export function teamApp(site: Site, otherOrigins: readonly string[]): Hono {
  const api = createApp({ origins: [site.url, ...otherOrigins], admit: admitAt(site), routes: TEAM_ROUTES });
  const reachesDatabase = (): Promise<boolean> =>
    site.store.db
      .selectFrom('migrations')
      .select('version')
      .execute()
      .then(
        () => true,
        () => false,
      );
  return new Hono()
    .get('/healthz', (context) => context.text('ok\n'))
    .get('/readyz', async (context) =>
      (await reachesDatabase()) ? context.text('ok\n') : context.text('no database\n', 503),
    )
    .get('/metrics', (context) =>
      context.text(site.metrics.text(), 200, { 'content-type': 'text/plain; version=0.0.4' }),
    )
    .all('*', async ({ req }) => {
      const started = performance.now();
      const response = await api.fetch(req.raw, site);
      site.metrics.answered(response.status, (performance.now() - started) / 1000);
      return response;
    });
}
