import type { Home } from '../system/home.ts';
import { readStored, writeStored } from '../system/stored.ts';
import type { Scope } from './host.ts';

export type Transport = 'relay' | 'http';

/** A settings file that `init` put hooks in, and what `uninstall` must know to take out only what was added. */
export interface Connection {
  host: string;
  scope: Scope;
  file: string;
  transport?: Transport;
  /** List items that were not there before, by the list's dotted path. */
  added: Record<string, string[]>;
  /** The dotted paths of the lists and tables that were there before, though empty. */
  empty: string[];
  /** Whether `init` made the file. */
  created: boolean;
}

export const readConnections = (home: Home): Connection[] =>
  readStored<{ connections: Connection[] }>(home.connections)?.connections ?? [];

/** Without a connection, forgets the file. */
export function saveConnection(home: Home, file: string, connection?: Connection): void {
  const others = readConnections(home).filter((each) => each.file !== file);
  writeStored(home.connections, { connections: connection ? [...others, connection] : others });
}
