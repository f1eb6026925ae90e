import { CompiledQuery, Kysely, PostgresDialect, sql } from 'kysely';
import pg from 'pg';
import { forPostgres } from './schema.ts';
import type { Driver, Heard, TeamDb, Tx } from './store.ts';
import type { TeamTables } from './tables.ts';

const CHANNEL = 'gatelog';
const ALONE_LOCK = 0x6761_7465;
const CONNECTIONS = 10;
const CONNECT_MS = 10_000;
const LISTEN_AGAIN_MS = 1000;
/** The protocol counts a statement's parameters in 16 bits. */
const MAX_PARAMETERS = 30_000;

/** A broken connection also fails its query, which is where that is handled. Unheard, the event would end the process. */
const ignore = (): void => undefined;

function inserter(db: TeamDb): Tx['insertAll'] {
  return async (table, rows, onConflict = '') => {
    const names = Object.keys(rows[0] ?? {});
    const most = Math.floor(MAX_PARAMETERS / names.length);
    for (let at = 0; at < rows.length; at += most) {
      const values: unknown[] = [];
      const some = rows.slice(at, at + most) as Record<string, unknown>[];
      const tuples = some.map((row) => `(${names.map((name) => `$${values.push(row[name])}`)})`);
      await db.executeQuery(
        CompiledQuery.raw(`INSERT INTO ${table} (${names}) VALUES ${tuples} ${onConflict}`, values),
      );
    }
  };
}

/** Listens on a connection of its own, and makes another whenever it breaks. Gives the way to stop. */
function keepListening(config: pg.ClientConfig, heard: Heard): () => Promise<void> {
  let client: pg.Client;
  let stopped = false;
  function connect(): void {
    if (stopped) return;
    const own = new pg.Client(config);
    client = own;
    own.on('error', ignore).on('notification', ({ payload }) => heard(payload));
    own.once('end', () => setTimeout(connect, LISTEN_AGAIN_MS).unref());
    own
      .connect()
      .then(() => own.query(`LISTEN ${CHANNEL}`))
      .then(
        () => heard(),
        () => own.end(),
      );
  }
  connect();
  return () => {
    stopped = true;
    return client.end();
  };
}

export function postgresDriver(connectionString: string): Driver {
  const config = {
    connectionString,
    connectionTimeoutMillis: CONNECT_MS,
    keepAlive: true,
    application_name: 'gatelog',
  };
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  // A replica that freezes must not keep its locks for good.
  const pool = new pg.Pool({ ...config, types, max: CONNECTIONS, idle_in_transaction_session_timeout: 60_000 });
  pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
  const db = new Kysely<TeamTables>({ dialect: new PostgresDialect({ pool }) });
  let stopListening: (() => Promise<void>) | undefined;

  return {
    db,
    transact: (work, alone) =>
      db.transaction().execute(async (own) => {
        if (alone) await sql`select pg_advisory_xact_lock(${ALONE_LOCK})`.execute(own);
        const define = async (ddl: string): Promise<void> => void (await sql.raw(forPostgres(ddl)).execute(own));
        return work({ db: own, insertAll: inserter(own), define });
      }),
    broadcast: async (workspace) => void (await sql`select pg_notify(${CHANNEL}, ${workspace})`.execute(db)),
    listen(heard) {
      stopListening = keepListening(config, heard);
    },
    // Old versions of a row go when PostgreSQL next vacuums the table.
    scrub: async () => undefined,
    close: async () => void (await Promise.all([stopListening?.(), db.destroy()])),
  };
}
