// The console at a million records: how soon each page has its data, and whether its heavy work delays a hook.
import { cpSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Visitor } from '../test/support/console.ts';
import { Machine } from '../test/support/machine.ts';
import { outputOf } from '../test/support/process.ts';
import { largeLedger, sessionId } from './large-ledger.ts';
import { median, percentile, timeEach } from './statistics.ts';
import { printTable } from './table.ts';
import { timePages } from './time-pages.ts';

const TARGET_MS = 100;
const HOOKS = 150;
/** Heavy work takes a core and the disk, so a hook may feel it, but must never wait for it. */
const MAX_SLOWING = 1.5;
const DAY_MS = 86_400_000;
const DRAFT = '[[boundary]]\nname = "A"\nresponse = "hold"\ncommands = ["git push*"]\nfiles = ["*.pem"]\n';

/** What every page asks for, for the count beside Reviews. */
const FRAME = ['/caller', '/reviews?status=open&response=hold', '/plans', '/alarms'];
const SESSION = `/sessions/1/${sessionId(0)}`;
const OF_SESSION = [SESSION, `${SESSION}/taint`, `/records?log=1&session=${sessionId(0)}`];

const PAGES: Record<string, string[]> = {
  'Overview, 24 hours': ['/overview', '/integrity', '/sessions?limit=4'],
  'Overview, 90 days': ['/overview?hours=72&buckets=30', '/integrity', '/sessions?limit=4'],
  Activity: ['/records'],
  'Activity, stops': ['/records?decision=ask,hold,wall,block'],
  'Activity, a rule': ['/records?rule=Pushes+to+main'],
  'Activity, an old day': [`/records?until=${Date.now() - 150 * DAY_MS}`],
  'Activity, a search': ['/records?q=module-7'],
  'Activity, one step of a search in vain': ['/records?q=nowhere'],
  'Activity, the same since a date': ['/records?q=nowhere&since=1'],
  'A record and its receipt': ['/records/1/500000', '/records/1/500000/receipt'],
  Sessions: ['/sessions'],
  'A session of 1,000 records': OF_SESSION,
  'The same, with its graph': [...OF_SESSION, `${SESSION}/graph`],
  Reviews: ['/reviews?status=decided', '/policy/rules', '/presence'],
  Outcomes: ['/operations', '/plans?status=active', '/records?type=claim.judged&limit=12'],
  Policies: ['/policy', '/policy/starters', '/sessions?limit=1'],
  Connections: ['/connections', '/connections/doctor'],
};

async function checkWholeLog(visitor: Visitor): Promise<void> {
  await visitor.json('/integrity', {});
  while ((await visitor.json<{ checking: boolean }>('/integrity')).checking) await sleep(200);
}

/** Another process reads it, so that the reading does not count as a hook's time. */
async function exportWholeLog(machine: Machine, { origin, headers }: Visitor): Promise<void> {
  const args = ['-fsS', '-o', '/dev/null', '-b', headers.cookie ?? '', `${origin}/api/v1/export`];
  outputOf(await machine.run('curl', args, { timeoutMs: 600_000 }), 'the export');
}

async function timeHooks(machine: Machine, visitor: Visitor): Promise<boolean> {
  const session = machine.session();
  const hook = (): Promise<unknown> => machine.hook(session.bash('git status'));
  await timeEach(30, hook);
  const alone = await timeEach(HOOKS, hook);
  const works = {
    'a check of the whole log': () => checkWholeLog(visitor),
    'an export of the whole log': () => exportWholeLog(machine, visitor),
    'a replay of all history': () => visitor.json('/policy/replay', { text: DRAFT, days: 10_000 }),
  };
  const rows: [string, number, number, number, number | string][] = [
    ['nothing', median(alone), percentile(alone, 99), 1, ''],
  ];
  for (const [name, work] of Object.entries(works)) {
    const [[took = 0], during] = await Promise.all([timeEach(1, work), sleep(500).then(() => timeEach(HOOKS, hook))]);
    rows.push([name, median(during), percentile(during, 99), median(during) / median(alone), took / 1000]);
  }
  printTable(['A hook during', 'median ms', 'p99 ms', 'ratio', 'the work took, s'], rows);
  return rows.every(([, , , ratio]) => ratio <= MAX_SLOWING);
}

export async function bench(): Promise<boolean> {
  const machine = new Machine();
  try {
    cpSync((await largeLedger()).folder, machine.gatelogHome, { recursive: true });
    await machine.init();
    const visitor = await Visitor.enter(machine);
    // The first overview starts a check of the whole log, so the pages are timed while that runs.
    const pagesAreQuick = await timePages({ frame: FRAME, pages: PAGES, targetMs: TARGET_MS }, (path) =>
      visitor.json(path),
    );
    await checkWholeLog(visitor);
    return (await timeHooks(machine, visitor)) && pagesAreQuick;
  } finally {
    await machine.dispose();
  }
}
