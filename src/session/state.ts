import type { Json } from '../event/json.ts';

/**
 * What one session remembers, shared with its subagents. It lives in the ledger's database, so every process decides
 * alike. It is at rest: keep keyed hashes, ids and counts here, never content.
 */
export interface StateReader {
  get<Value extends Json>(kind: string, key?: string): Value | undefined;
  /** Oldest write first. */
  list<Value extends Json>(kind: string): [key: string, value: Value][];
}

export interface State extends StateReader {
  set(kind: string, key: string, value: Json): void;
  /** Without a key, forgets the whole kind. */
  delete(kind: string, key?: string): void;
  /** Forgets all but the `count` newest writes of a kind. Its cost grows with `count`, so call it now and then. */
  keepNewest(kind: string, count: number): void;
}
