import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { expect } from 'vitest';
import { startSuccessor } from '../../../src/ledger/successor.ts';
import { readingLedger } from '../../../src/ledger/with-ledger.ts';
import { homeAt } from '../../../src/system/home.ts';
import { withDatabase } from '../../support/database.ts';
import type { Kind, Trial } from '../trial.ts';

type Way = 'its header, then restored' | 'a page' | 'cut short' | 'deleted';

/** Where the first page of one of the tables or indexes lies. */
function somePage({ machine, dice }: Trial): [from: number, to: number] {
  return withDatabase(machine, (db) => {
    const { page_size } = db.prepare('PRAGMA page_size').get();
    const { rootpage } = dice.oneOf(db.prepare('SELECT rootpage FROM sqlite_schema WHERE rootpage > 0').all());
    return [(rootpage - 1) * page_size, rootpage * page_size];
  });
}

/** A length that loses records. While a connection lingers, SQLite reads a shorter file, and those that are left verify. */
function someCut({ machine, dice }: Trial): number {
  const sql = "SELECT max(pgoffset) AS last FROM dbstat WHERE name = 'records'";
  return 200 + dice.below(withDatabase(machine, (db) => db.prepare(sql).get()).last - 200);
}

/** Gives the file as it was. */
function damage(trial: Trial, way: Way): Buffer {
  const { ledger } = trial.home;
  withDatabase(trial.machine, (db) => db.exec('PRAGMA wal_checkpoint(TRUNCATE)'));
  const sound = readFileSync(ledger);
  if (way === 'deleted') rmSync(ledger);
  else if (way === 'cut short') writeFileSync(ledger, sound.subarray(0, someCut(trial)));
  else writeFileSync(ledger, Buffer.from(sound).fill(0xa5, ...(way === 'a page' ? somePage(trial) : [0, 100])));
  return sound;
}

export const corruptDatabase: Kind<Way> = {
  name: 'corrupt database',
  ways: ['its header, then restored', 'a page', 'cut short', 'deleted'],
  async strike(trial, way) {
    const { machine, home } = trial;
    await trial.daemon();
    await trial.stopDaemon();
    const sound = damage(trial, way);
    // A check that needs the damaged table cannot run, and says so.
    trial.mayCost.add('calls');
    await trial.turn();
    await trial.expectRepair(/gatelog successor/);
    if (way !== 'a page') expect((await machine.gatelog(['verify'])).status, 'verify of a damaged log').toBe(1);
    await trial.stopDaemon();
    if (way === 'its header, then restored') return writeFileSync(home.ledger, sound);

    const archive = await startSuccessor(home);
    const kept = await readingLedger(homeAt(archive), (db) =>
      db.all<{ body: string }>('SELECT body FROM records NOT INDEXED'),
    ).catch(() => []);
    trial.archived.push(...kept.map(({ body }) => JSON.parse(body)));
    trial.firstRecord = 0;
    rmSync(archive, { recursive: true });
  },
};
