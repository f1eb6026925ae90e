// A session's graph and a file's history at a million records, and the scan for changes in a large repository.
import { statSync } from 'node:fs';
import { historyOf } from '../src/evidence/file-history.ts';
import { graphOf } from '../src/evidence/graph/graph-of.ts';
import { LOCAL_LOG } from '../src/ledger/migrations.ts';
import { queriesOn } from '../src/ledger/tables.ts';
import { readingLedger } from '../src/ledger/with-ledger.ts';
import { Machine } from '../test/support/machine.ts';
import { changedPath, largeLedger, sessionId } from './large-ledger.ts';
import { fillRepository } from './large-repository.ts';
import { median, timeEach } from './statistics.ts';
import { printTable } from './table.ts';

const RECORDS = 1_000_000;
const RUNS = 11;
const CHANGES = 20;
const TARGETS = { queryMs: 200, stopMs: 150, bytes: 1000 };

async function queries(): Promise<boolean> {
  const home = await largeLedger(RECORDS);
  const graph = (): ReturnType<typeof graphOf> =>
    readingLedger(home, (db) => graphOf(queriesOn(db), LOCAL_LOG, sessionId(0)));
  const history = (): ReturnType<typeof historyOf> =>
    readingLedger(home, (db) => historyOf(queriesOn(db), LOCAL_LOG, changedPath('/home/dev/project-0', 3), CHANGES));
  const [{ nodes }, changes] = [await graph(), await history()];
  if (changes.length !== CHANGES || changes.some(({ turn }) => !turn)) throw new Error('The history is not whole.');
  const [graphMs, historyMs] = [median(await timeEach(RUNS, graph)), median(await timeEach(RUNS, history))];
  const bytes = statSync(home.ledger).size / RECORDS;
  printTable(
    ['1,000,000 records', 'median', 'target'],
    [
      [`a session's graph of ${nodes.length} nodes, ms`, graphMs, TARGETS.queryMs],
      [`a file's last ${CHANGES} changes, ms`, historyMs, TARGETS.queryMs],
      ['bytes a record', bytes, TARGETS.bytes],
    ],
  );
  return Math.max(graphMs, historyMs) < TARGETS.queryMs && bytes < TARGETS.bytes;
}

async function scans(): Promise<boolean> {
  const machine = new Machine();
  try {
    await fillRepository(machine);
    await machine.init();
    const session = machine.session();
    await machine.hooks(session.start(), session.prompt('Format the code.'));
    const status: number[] = [];
    const stop: number[] = [];
    for (let run = 0; run < RUNS; run++) {
      const request = session.bash('make format');
      await machine.hook(request);
      for (let file = 0; file < CHANGES; file++) machine.write(`src/part-1/${file}.ts`, `export default -${run};\n`);
      await machine.hook(session.result(request));
      status.push(...(await timeEach(1, () => machine.git('status', '--porcelain'))));
      stop.push(...(await timeEach(1, () => machine.hook(session.stop()))));
    }
    const sealed = (await machine.records()).filter(
      ({ type, author }) => type === 'file.changed' && author === 'agent',
    );
    if (sealed.length !== RUNS * CHANGES) throw new Error(`${sealed.length} changes were sealed.`);
    printTable(
      ['50,000 files', 'median ms', '× git status'],
      [
        ['git status alone', median(status), 1],
        [`Stop with ${CHANGES} changes`, median(stop), median(stop) / median(status)],
      ],
    );
    return median(stop) < TARGETS.stopMs;
  } finally {
    await machine.dispose();
  }
}

export async function bench(): Promise<boolean> {
  return [await queries(), await scans()].every(Boolean);
}
