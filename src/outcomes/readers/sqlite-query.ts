// A program: reads a path and a bound query on standard input, and prints the rows as JSON.
import { json } from 'node:stream/consumers';
import { messageOf } from '../../event/error.ts';
import { Sqlite } from '../../ledger/sqlite.ts';
import type { Bound } from './query.ts';

const WAIT_MS = 2000;

async function query(): Promise<void> {
  const { path, text, values } = (await json(process.stdin)) as Bound & { path: string };
  const db = new Sqlite(path, { waitMs: WAIT_MS, readOnly: true });
  db.connection.exec('PRAGMA query_only = ON; PRAGMA trusted_schema = OFF');
  const statement = db.connection.prepare(text);
  statement.setReadBigInts(true);
  const rows = statement.all(...values);
  db.close();
  process.stdout.write(JSON.stringify(rows, (_, value) => (typeof value === 'bigint' ? String(value) : value)));
}

query().catch((error) => {
  process.stderr.write(messageOf(error));
  process.exitCode = 1;
});
