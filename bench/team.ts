// GATELOG_BENCH_RECORDS=5000000 npm run bench -- team
// GATELOG_BENCH_DATABASE=sqlite or postgres runs only that one. The load, the server and the database share the machine.
import { statSync } from 'node:fs';
import { openStore } from '../src/team/store/open.ts';
import { Machine } from '../test/support/machine.ts';
import { startPostgres } from '../test/support/postgres.ts';
import { startReplica } from '../test/support/replica.ts';
import { newTeam } from '../test/support/team.ts';
import type { Client } from '../test/support/team-client.ts';
import { printTable } from './table.ts';
import { Fleet, type Rate } from './team-fleet.ts';
import { timePages } from './time-pages.ts';

const RECORDS = Number(process.env.GATELOG_BENCH_RECORDS ?? 250_000);
const [BATCH, ROUND_BATCHES, STRETCHES] = [500, 100, 5];
const TARGET = { recordsASecond: 10_000, lastToFirst: 0.7, queryMs: 200 };
const SERVER_LIFE_MS = 4 * 3_600_000;

/** The sizing's assumptions. At the peak a quarter of the agents work, and each sends a batch every ten seconds. */
const SIZED = { developers: 10_000, recordsADay: 2000, batchesASecond: 250, checkInsASecond: 400, batch: 5 };

async function ingest(fleet: Fleet): Promise<boolean> {
  const rounds = Math.max(1, Math.round(RECORDS / STRETCHES / BATCH / ROUND_BATCHES));
  const stretches: number[][] = [];
  for (let stretch = 1; stretch <= STRETCHES; stretch++) {
    const rates: Rate[] = [];
    for (let round = 0; round < rounds; round++) rates.push(await fleet.send(ROUND_BATCHES, BATCH));
    const mean = (of: keyof Rate): number => rates.reduce((sum, rate) => sum + rate[of], 0) / rounds;
    stretches.push([fleet.records, (1000 * BATCH) / mean('wallMs'), (1000 * mean('serverMs')) / BATCH]);
  }
  printTable(['Records stored', 'verified a second', 'server CPU a record, µs'], stretches);
  const speeds = stretches.map(([, speed = 0]) => speed);
  const lastToFirst = (speeds.at(-1) ?? 0) / (speeds[0] ?? 1);
  console.log(`The last stretch ran at ${lastToFirst.toFixed(2)} of the first.`);
  return Math.min(...speeds) >= TARGET.recordsASecond && lastToFirst >= TARGET.lastToFirst;
}

/** What every page asks for: the count beside Reviews, and the banner. */
const FRAME = ['/caller', '/reviews?status=open&response=hold', '/problems', '/sightings?limit=1', '/siem'];

async function queries(owner: Client): Promise<boolean> {
  const [{ log, seq, session, time }] = (await owner.get('/records?type=tool.requested&limit=1')).records;
  const [{ sessions }, { keys }] = [await owner.get('/sessions'), await owner.get('/keys')];
  const whose = `/members?ids=${keys.map(({ member }: { member: string }) => member)}`;
  const names = [`/keys?logs=${sessions.map((each: { log: number }) => each.log)}`, whose];
  const pages = {
    'Overview, 24 hours': ['/overview', '/fleet', '/sessions?limit=4', ...names],
    'Overview, 90 days': ['/overview?hours=72&buckets=30', '/fleet', '/sessions?limit=4', ...names],
    Activity: ['/records', ...names],
    'Activity, calls': ['/records?type=tool.requested'],
    'Activity, earlier calls': [`/records?type=tool.requested&since=1&until=${Date.parse(time) - 1000}`],
    'Activity, stops': ['/records?decision=ask,hold,wall,block'],
    'Activity, a rule': ['/records?rule=Pushes'],
    'Activity, gaps': ['/records?type=gap'],
    'Activity, one device since a date': [`/records?log=${log}&since=1`],
    'Activity, one step of a search in vain': ['/records?q=nowhere'],
    'A record and its receipt': [`/records/${log}/${seq}`, `/records/${log}/${seq}/receipt`],
    Sessions: ['/sessions', ...names],
    'One session': [`/sessions/${log}/${session}`, `/records?log=${log}&session=${session}`],
    Reviews: ['/reviews?status=decided', '/policy/rules'],
    Outcomes: ['/operations', '/plans?status=active', '/records?type=claim.judged&limit=12'],
    Connections: ['/connections', '/keys', whose, '/policy/versions?limit=1'],
    'Keys, a search': ['/keys?q=developer77'],
    Members: ['/members'],
  };
  return timePages({ frame: FRAME, pages, targetMs: TARGET.queryMs }, (path) => owner.get(path));
}

async function sizing(fleet: Fleet, bytesARecord: number): Promise<void> {
  const loads = [
    [`Batches of ${SIZED.batch}`, await fleet.send(1000, SIZED.batch), SIZED.batchesASecond],
    ['Check-ins', await fleet.checkIn(1000), SIZED.checkInsASecond],
  ] as const;
  const rows = loads.map(([name, { wallMs, serverMs }, needed]) => [
    name,
    1000 / wallMs,
    needed,
    (needed * serverMs) / 1000,
  ]);
  printTable([`For ${SIZED.developers} developers`, 'served a second', 'needed at the peak', 'replica cores'], rows);
  const daily = (SIZED.developers * SIZED.recordsADay * bytesARecord) / 1e9;
  console.log(
    `${Math.round(bytesARecord)} bytes a record with indexes: ${daily.toFixed(1)} GB a day, at ${SIZED.recordsADay} records each.`,
  );
}

async function measure(kind: string): Promise<boolean> {
  const machine = new Machine();
  const cluster = kind === 'postgres' ? await startPostgres({ durable: true }) : undefined;
  const database = cluster?.connectionString ?? machine.path('~/server.db');
  const store = await openStore(database);
  try {
    const { url } = await startReplica(machine, database, [], SERVER_LIFE_MS);
    const team = await newTeam({ store, url });
    const fleet = await Fleet.enrol(team, Math.min(SIZED.developers, Math.max(ROUND_BATCHES, RECORDS / BATCH)));
    console.log(`\n${kind}: ${fleet.size} devices, batches of ${BATCH}, one replica, each commit synced to disk`);
    const isFast = await ingest(fleet);
    // What autovacuum does within a minute.
    await cluster?.query('ANALYZE');
    const isQuick = await queries(team.owner);
    const [{ bytes } = { bytes: 0 }] =
      (await cluster?.query('SELECT pg_database_size(current_database()) AS bytes')) ?? [];
    await sizing(fleet, (Number(bytes) || statSync(database).size) / fleet.records);
    return isFast && isQuick;
  } finally {
    await store.close();
    await machine.dispose();
    cluster?.stop();
  }
}

export async function bench(): Promise<boolean> {
  const held: boolean[] = [];
  for (const kind of process.env.GATELOG_BENCH_DATABASE?.split(',') ?? ['sqlite', 'postgres'])
    held.push(await measure(kind));
  return held.every(Boolean);
}
