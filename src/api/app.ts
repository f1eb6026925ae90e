import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import type { Access, Admit } from './access.ts';
import { answerFailure, tooLarge } from './failures.ts';
import { mount } from './mount.ts';
import { ownOriginsOnly, strictHeaders } from './protect.ts';
import type { Route } from './route.ts';
import { ROUTES } from './routes/all.ts';
import { webApp } from './web-app.ts';

/** Above the largest policy, as JSON. */
const MAX_BODY_BYTES = 8 * 1024 * 1024;

export interface Server<Given extends Access> {
  /** Where the server is reached, such as `http://localhost:4100`. Any other Host or Origin is refused. */
  origins: readonly string[];
  admit: Admit<Given>;
  /** Its own routes, beside the common ones. */
  routes?: readonly Route<Given>[];
  /** Its own addresses outside the API, such as where a sign-in lands. */
  pages?: Hono;
}

/** The REST API and the web app, for a laptop and a team alike. */
export function createApp<Given extends Access>({ origins, admit, routes = [], pages }: Server<Given>): Hono {
  return new Hono()
    .onError(answerFailure)
    .use(strictHeaders, ownOriginsOnly(origins), bodyLimit({ maxSize: MAX_BODY_BYTES, onError: tooLarge }))
    .route('/', mount([...ROUTES, ...routes], admit))
    .route('/', pages ?? new Hono())
    .get('*', webApp);
}
