import type { Insertable, Kysely } from 'kysely';
import type { Queries } from '../../ledger/tables.ts';
import type { TeamTables } from './tables.ts';

export type TeamDb = Kysely<TeamTables>;

/**
 * One transaction. Use its `db` alone until it ends: on SQLite, any other query waits for it. To lock a row on either
 * database, update it. Locks are taken in this order: workspace, key, a device's log, the workspace's own log.
 */
export interface Tx {
  db: TeamDb;
  /** Many rows at once, all with the same columns, without the cost of building a query for each. */
  insertAll<Table extends keyof TeamTables>(
    table: Table,
    rows: readonly Insertable<TeamTables[Table]>[],
    onConflict?: string,
  ): Promise<void>;
  /** Runs a script of a migration. */
  define(ddl: string): Promise<void>;
  /** Once this commits, tells whoever watches the workspace, on any replica. */
  announce(workspace: string): void;
}

export type Heard = (workspace?: string) => void;

/** What differs between SQLite and PostgreSQL. */
export interface Driver {
  db: TeamDb;
  /** `alone` waits for every other transaction that asks the same. */
  transact<Value>(work: (tx: Omit<Tx, 'announce'>) => Promise<Value>, alone: boolean): Promise<Value>;
  broadcast(workspace: string): Promise<void>;
  /** `heard` gets no workspace when broadcasts may have been missed. */
  listen(heard: Heard): void;
  /** Removes the copies of erased text that the database keeps, as far as it can. */
  scrub(): Promise<void>;
  close(): Promise<void>;
}

/** A busy workspace is announced no more often than this. */
const ANNOUNCE_MS = 200;

/** The server's database. All state is here, so replicas need none of their own. */
export class Store {
  readonly db: TeamDb;
  private readonly watchers = new Map<() => void, string>();
  private readonly due = new Set<string>();
  private listening = false;

  constructor(private readonly driver: Driver) {
    this.db = driver.db;
  }

  /** The same database, for the queries that a laptop shares. */
  get queries(): Queries {
    return this.db as unknown as Queries;
  }

  async transact<Value>(work: (tx: Tx) => Promise<Value>, { alone = false } = {}): Promise<Value> {
    const changed = new Set<string>();
    const value = await this.driver.transact((tx) => work({ ...tx, announce: (id) => changed.add(id) }), alone);
    for (const workspace of changed) this.announce(workspace);
    return value;
  }

  private announce(workspace: string): void {
    if (this.due.has(workspace)) return;
    this.due.add(workspace);
    setTimeout(() => {
      this.due.delete(workspace);
      // If the database is away, each listener loses it too, and tells its watchers when it is back.
      this.driver.broadcast(workspace).catch(() => undefined);
    }, ANNOUNCE_MS).unref();
  }

  /** Calls back when the workspace may have changed. Gives the way to stop. */
  watch(workspace: string, changed: () => void): () => void {
    if (!this.listening) {
      this.listening = true;
      this.driver.listen((heard) => {
        for (const [tell, watched] of this.watchers) if ((heard ?? watched) === watched) tell();
      });
    }
    this.watchers.set(changed, workspace);
    return () => void this.watchers.delete(changed);
  }

  scrub(): Promise<void> {
    return this.driver.scrub();
  }

  close(): Promise<void> {
    return this.driver.close();
  }
}
