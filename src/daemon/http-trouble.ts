// An http hook that fails says nothing, so the hooks that stay on the relay look for what would break it.
import { homedir } from 'node:os';
import { dirname } from 'node:path';
import type { Event } from '../event/event.ts';
import { readConnections } from '../hosts/connections.ts';
import type { Endpoint } from '../hosts/endpoint.ts';
import { hostNamed } from '../hosts/registry.ts';
import type { Home } from '../system/home.ts';
import { findRepository } from '../system/repository.ts';

/** Why this session's http hooks will not arrive, if they will not. */
export async function httpTrouble(
  home: Home,
  endpoint: Endpoint,
  event: Event,
  isOpen: () => Promise<boolean>,
): Promise<string | undefined> {
  const root = findRepository(event.cwd)?.root ?? event.cwd;
  const usesHttp = readConnections(home).some(
    ({ host, transport, scope, file }) =>
      host === event.host && transport === 'http' && (scope === 'user' || dirname(dirname(file)) === root),
  );
  if (!usesHttp) return undefined;
  const { http } = await hostNamed(event.host).setup();
  const [obstacle] = http?.obstacles({ userHome: homedir(), root }, endpoint) ?? [];
  if (obstacle) return obstacle;
  return (await isOpen()) ? undefined : `the daemon cannot take port ${endpoint.port}, which another program may hold`;
}
