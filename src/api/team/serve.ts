import { once } from 'node:events';
import { createServer, type Server, type ServerResponse } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { within } from '../../daemon/control.ts';
import { codeOf, GatelogError } from '../../event/error.ts';
import { HashingLine } from '../../team/access/hashing-line.ts';
import { Provider, type ProviderSettings } from '../../team/access/oidc.ts';
import { RateLimit } from '../../team/access/rate-limit.ts';
import { type Mail, startCourier } from '../../team/alerts/courier.ts';
import { startChores } from '../../team/chores.ts';
import { openStore } from '../../team/store/open.ts';
import { vaultFor } from '../../team/vault.ts';
import { teamApp } from './app.ts';
import { Metrics } from './metrics.ts';
import type { Site } from './team-access.ts';

/** Below the ten seconds that Docker waits before it kills. */
const DRAIN_MS = 8000;

export interface TeamServing {
  database: string;
  host: string;
  /** 0 takes any that is free. */
  port: number;
  /** The public origin. By default, loopback. */
  url?: string;
  tls?: { cert: string; key: string };
  oidc?: ProviderSettings;
  vaultKey?: string;
  mail?: Mail;
}

export interface TeamServer extends Site {
  port: number;
  /** Takes no new connections, finishes the requests under way, and lets go of the database. */
  stop(): Promise<void>;
}

async function listen({ host, port, tls }: TeamServing): Promise<Server> {
  const server = tls ? createTlsServer(tls) : createServer();
  await once(server.listen(port, host), 'listening').catch((error) => {
    throw new GatelogError(
      'unavailable',
      `Cannot listen on ${host}:${port} (${codeOf(error)}).`,
      'Choose another --port or --host.',
    );
  });
  return server;
}

export async function serveTeam(serving: TeamServing): Promise<TeamServer> {
  const [vault, provider] = [vaultFor(serving.database, serving.vaultKey), serving.oidc && new Provider(serving.oidc)];
  const store = await openStore(serving.database);
  const server = await listen(serving).catch(async (error) => {
    await store.close();
    throw error;
  });
  const { port } = server.address() as AddressInfo;
  const scheme = serving.tls ? 'https' : 'http';
  const loopback = ['localhost', '127.0.0.1', '[::1]'].map((name) => new URL(`${scheme}://${name}:${port}`).origin);
  const site: Site = {
    store,
    url: serving.url ?? (loopback[0] as string),
    metrics: new Metrics(),
    rateLimit: new RateLimit(store),
    hashing: new HashingLine(),
    vault,
    provider,
  };
  const tried = (result: string): void => site.metrics.add('alerts_total', 1, `{result="${result}"}`);
  const stopCourier = startCourier({ ...site, mail: serving.mail, tried });
  const stopChores = startChores(site);
  const answering = new Set<ServerResponse>();
  server.on('request', (request, response) => {
    // A stream of changes never finishes, and its page opens another.
    if (request.url?.endsWith('/changes')) return;
    answering.add(response.once('close', () => answering.delete(response)));
  });
  server.on('request', getRequestListener(teamApp(site, loopback).fetch));

  async function stop(): Promise<void> {
    server.close().on('request', (_, response) => (response.shouldKeepAlive = false));
    await Promise.all([within(DRAIN_MS, () => answering.size === 0), stopCourier(), stopChores()]);
    server.closeAllConnections();
    await store.close();
  }
  return { ...site, port, stop };
}
