import type { Call } from '../event/call.ts';
import type { Json } from '../event/json.ts';
import type { Destination } from '../scan/destinations.ts';
import { isLoopback } from '../shell/address.ts';

/** One way in which a call reaches beyond this machine. */
export interface Outbound {
  /** None where the call does not show where it goes. */
  destinations: Destination[];
  /** `link` and `install` only bring something in; `query` asks a service that the host or the person set up. */
  act: 'link' | 'install' | 'query' | 'data' | 'push';
  /** The call spells the destination out, where otherwise it is a program's own default. */
  chosen: boolean;
  /** What may travel with it. */
  payload: Json;
  /** It puts a value into a service's store of secrets, as `gh secret set` does. */
  deposits?: boolean;
  /** It is not known to send anything. */
  unsure?: boolean;
  /** The files that it uploads. */
  files?: string[];
}

/** Other names of this machine, under suffixes that nobody can register. */
const THIS_MACHINE = /^(?:localhost\.(?:localdomain|local|test)|host\.(?:docker|containers)\.internal)$/;

export const staysHere = (host?: string): boolean => isLoopback(host) || THIS_MACHINE.test(host ?? '');

export const carriesData = ({ act }: Outbound): boolean => act === 'data' || act === 'push';

export const toolDestination = ({ server, tool }: Call): Destination => ({
  kind: 'tool',
  name: (server ?? tool).toLowerCase(),
});
