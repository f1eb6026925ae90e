import { addressOf, isUrl } from '../address.ts';
import type { Invocation, Program, Programs } from '../invocation.ts';
import { type Client, destroys } from './client.ts';
import { destroyedBy } from './sql.ts';
import { aimsAtTestData } from './test-data.ts';

const SCRIPTS = '-c -e -q -Q --command --execute --query --eval --sql -execute -cmd';
const SCRIPT_FILES = '-f -i --file --queries-file -init';
const SCRATCH = /(^|\/)(tmp|temp|\.tmp|scratch)[/.]/;

/** Looks for statements wherever a client takes them: in options, operands, files and standard input. */
function runStatements(call: Invocation): undefined {
  const args = call.parse(`${SCRIPTS} ${SCRIPT_FILES}`);
  const included = [...args.values(SCRIPTS), ...args.operands].flatMap(
    (text) => /^(?:\\i |\.read |source |@)(\S+)/.exec(text)?.[1] ?? [],
  );
  const files = [
    ...args.values(SCRIPT_FILES),
    ...args.operands.filter((operand) => /^\S+\.(js|sql)$/.test(operand)),
    ...included,
  ];
  const given = [...args.options.flatMap(([, value]) => value ?? []), ...args.operands];
  const texts = [...given, call.stdin, ...files.filter((file) => !/\s/.test(file)).map((file) => call.read(file))];
  const loss = texts.map((text) => destroyedBy(call.frame.trace.spelledOut(text))).find(Boolean);
  return loss && !args.rehearses() && !aimsAtTestData(call) ? call.destroy('database', loss) : undefined;
}

function connect(call: Invocation): void {
  const host = call.args.find(isUrl) ?? call.parse('-h --host').value('-h --host') ?? call.variable('PGHOST');
  // The address may hold a password, which is no leak, and which no record should keep.
  if (host) call.send(addressOf(call.show(host)).host, '', { purpose: 'service' });
}

const server: Program = (call) => {
  connect(call);
  return runStatements(call);
};

const embedded: Program = (call) => {
  const [file = ':memory:'] = call.parse(`${SCRIPTS} ${SCRIPT_FILES} -separator`, { whole: true }).operands;
  const content = file === ':memory:' ? '' : call.read(file.replace(/^file:|\?.*/g, ''));
  // Only the path as given counts, or one right in the temp folder: a whole project may lie further down.
  const isScratch =
    file === ':memory:' ||
    SCRATCH.test(file) ||
    (call.frame.scope.cwd === call.variable('TMPDIR') && !file.includes('/'));
  if (!isScratch) runStatements(call);
  return call.unknowns.derive(content);
};

const keyValue: Program = (call) => {
  connect(call);
  const { operands } = call.parse('-h -p -a -n -u --user --pass --pattern');
  const flushes = [operands.join(' '), ...call.stdin.split('\n')].some((line) =>
    /(^\s*|\.p?call\(.)flush(all|db)\b/i.test(line),
  );
  const everyKey = /^(del|unlink)$/i.test(operands[0] ?? '') && operands.includes('*');
  if ((flushes || everyKey) && !aimsAtTestData(call)) call.destroy('database', 'every key');
  // A listing of all keys stands for them.
  const pattern = /^keys$/i.test(operands[0] ?? '')
    ? operands[1]
    : call.args.includes('--scan') && (call.parse('--pattern').value('--pattern') ?? '*');
  return pattern === '*' ? '*\n' : undefined;
};

/** Clients that run statements against a database. */
export const DATABASES: Programs = {
  'psql pgcli mysql mariadb mycli mysqlsh mongo mongosh sqlcmd sqlplus isql clickhouse clickhouse-client cqlsh cockroach snowsql snow usql trino presto beeline influx cypher-shell':
    server,
  'sqlite sqlite3 duckdb litecli': embedded,
  'redis-cli valkey-cli keydb-cli': keyValue,
  'bq turso pscale wrangler prisma supabase heroku manage.py rails artisan': (call) => {
    const executes = call.args.some((arg) =>
      /^(query|shell|execute|pg:psql|dbshell|dbconsole|runner|tinker)$/.test(arg),
    );
    return executes && !call.args.includes('--local') ? runStatements(call) : undefined;
  },
};

const tool = (names: string, valued: string, ...rows: Client['rows']): Client => ({
  names,
  family: 'database',
  valued,
  offline: true,
  rows,
});

export const DATABASE_CLIENTS: Client[] = [
  tool(
    'dropdb dropuser pg_dropcluster',
    '-h -p -U',
    destroys(
      'a database',
      /^[^- ]/,
      ['dropdb -h db.example.com shop'],
      ['dropdb --help', 'dropdb --if-exists shop_test'],
    ),
  ),
  tool(
    'mysqladmin mariadb-admin',
    '-h -u -P',
    destroys('a database', /^drop /, ['mysqladmin -u root drop shop'], ['mysqladmin status']),
  ),
  tool(
    'pg_restore',
    '-d -h -U',
    destroys(
      'the tables that a dump replaces',
      /(^| )(-c|--clean) /,
      ['pg_restore --clean -d shop dump.bin'],
      ['pg_restore -l dump.bin'],
    ),
  ),
  tool(
    'mongorestore mongoimport',
    '',
    destroys(
      'the collections that a dump replaces',
      /(^| )--drop /,
      ['mongorestore --drop dump/'],
      ['mongorestore dump/'],
    ),
  ),
  tool(
    'etcdctl consul',
    '--endpoints',
    destroys(
      'a tree of keys',
      /^(del|kv delete) .*-(prefix|from-key|recurse)/,
      ['etcdctl del / --prefix'],
      ['etcdctl get / --prefix'],
    ),
  ),
  tool(
    'kafka-topics kafka-topics.sh',
    '',
    destroys('a topic', /(^| )--delete /, ['kafka-topics.sh --delete --topic orders'], ['kafka-topics --list']),
  ),
  tool(
    'rabbitmqctl influx rpk nats',
    '',
    destroys(
      'stored messages or data',
      /^((force_)?reset|purge_queue|delete_(queue|vhost)|(bucket |topic |stream )?(delete|purge|rm)) /,
      ['rabbitmqctl reset', 'influx bucket delete -n metrics'],
      ['rabbitmqctl status'],
    ),
  ),
];
