import { resolve } from 'node:path';
import { codeOf, GatelogError, messageOf } from '../../event/error.ts';
import { SERIES } from './schema.ts';
import { type Driver, Store, type Tx } from './store.ts';

async function driverFor(database: string): Promise<Driver> {
  if (/^postgres(ql)?:\/\//i.test(database)) return (await import('./postgres.ts')).postgresDriver(database);
  if (!database.includes('://')) return (await import('./sqlite.ts')).sqliteDriver(resolve(database));
  throw new GatelogError('bad-input', 'That kind of database is unknown.', 'Give a file, or a postgres:// URL.');
}

async function migrate({ db, define }: Tx): Promise<void> {
  await define('CREATE TABLE IF NOT EXISTS migrations (series TEXT PRIMARY KEY, version INTEGER NOT NULL)');
  const done = await db.selectFrom('migrations').selectAll().execute();
  for (const [series, steps] of Object.entries(SERIES)) {
    const version = done.find((row) => row.series === series)?.version ?? 0;
    if (version > steps.length) {
      throw new GatelogError('storage', 'The database was written by a newer Gatelog.', 'Upgrade this server.');
    }
    if (version === steps.length) continue;
    for (const step of steps.slice(version)) await define(step);
    await db.deleteFrom('migrations').where('series', '=', series).execute();
    await db.insertInto('migrations').values({ series, version: steps.length }).execute();
  }
}

/** Opens a SQLite file or a PostgreSQL URL, and brings its tables up to date. Safe when replicas start together. */
export async function openStore(database: string): Promise<Store> {
  let store: Store | undefined;
  try {
    store = new Store(await driverFor(database));
    await store.transact(migrate, { alone: true });
    return store;
  } catch (cause) {
    await store?.close();
    if (cause instanceof GatelogError) throw cause;
    // The URL may hold a password, so it is not repeated.
    const message = `The database cannot be used: ${messageOf(cause) || codeOf(cause)}.`;
    throw new GatelogError('storage', message, "Check --database. It must be the team server's alone.", { cause });
  }
}
