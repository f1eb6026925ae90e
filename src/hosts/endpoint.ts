import type { Home } from '../system/home.ts';
import { readStored } from '../system/stored.ts';

/** Where http hooks reach the daemon. It is stored only while some connection uses it. */
export interface Endpoint {
  port: number;
  token: string;
}

export const LOOPBACK = '127.0.0.1';

export function readEndpoint(home: Home): Endpoint | undefined {
  const stored = readStored<Endpoint>(home.endpoint);
  return stored && { port: stored.port, token: stored.token };
}

export const hookUrl = ({ port }: Endpoint, host: string, event: string): string =>
  `http://${LOOPBACK}:${port}/gatelog/${host}/${event}`;

export const bearer = ({ token }: Endpoint): string => `Bearer ${token}`;
