// `npm test` strikes in each way once. `npm run faults -- COUNT [KIND]` goes on, and SEED changes the dice.
import { expect, it } from 'vitest';
import { messageOf } from '../../src/event/error.ts';
import { sizeOf } from '../../src/ledger/ledger.ts';
import { readingLedger } from '../../src/ledger/with-ledger.ts';
import { type SmallDisk, smallDisk } from '../support/full-disk.ts';
import type { Machine } from '../support/machine.ts';
import { needs } from '../support/needs.ts';
import { HOLD, WALL } from '../support/policies.ts';
import { SEED } from '../support/seed.ts';
import { newMachine } from '../support/test-machine.ts';
import { Dice } from './dice.ts';
import { expectInvariants } from './invariants.ts';
import { clock } from './kinds/clock.ts';
import { corruptDatabase } from './kinds/corrupt-database.ts';
import { deletedRuntime } from './kinds/deleted-runtime.ts';
import { frozenDaemon } from './kinds/frozen-daemon.ts';
import { fullDisk } from './kinds/full-disk.ts';
import { kill } from './kinds/kill.ts';
import { lockedDatabase } from './kinds/locked-database.ts';
import { racingDaemons } from './kinds/racing-daemons.ts';
import { readOnlyHome } from './kinds/read-only-home.ts';
import { staleSocket } from './kinds/stale-socket.ts';
import { teamServer } from './kinds/team-server.ts';
import { upgrade } from './kinds/upgrade.ts';
import { type Kind, Trial } from './trial.ts';

/** Those that wait for a deadline come first, so that a short run does not end by waiting. */
const KINDS: Kind[] = [
  lockedDatabase,
  frozenDaemon,
  teamServer,
  kill,
  fullDisk,
  readOnlyHome,
  corruptDatabase,
  staleSocket,
  racingDaemons,
  deletedRuntime,
  upgrade,
  clock,
];

/** Machines side by side, so that one computes while another waits. */
const LANES = 6;

const chosen = KINDS.filter(({ name }) => name.includes(process.env.FAULT_KIND ?? ''));
const WAYS = chosen.flatMap((kind) => kind.ways.map((way) => ({ kind, way })));
const COUNT = Number(process.env.FAULT_COUNT ?? WAYS.length);

async function newLane(): Promise<[Machine, SmallDisk]> {
  const machine = newMachine();
  const disk = smallDisk(machine);
  await machine.init();
  machine.policy(WALL + HOLD);
  return [machine, disk];
}

it(`keeps its promises through ${COUNT} faults`, { timeout: 300_000 + COUNT * 10_000 }, async () => {
  expect(WAYS, `Choose from: ${KINDS.map(({ name }) => name).join(', ')}`).not.toEqual([]);
  needs('ps');
  const struck = new Map<string, number>();
  const broken: string[] = [];
  let [next, events] = [0, 0];

  async function runLane(): Promise<void> {
    let lane: [Machine, SmallDisk] | undefined;
    for (let at = next++; at < COUNT; at = next++) {
      const { kind, way } = WAYS[at % WAYS.length] as (typeof WAYS)[number];
      lane ??= await newLane();
      const trial = new Trial(...lane, new Dice(`${SEED} ${at}`));
      try {
        trial.firstRecord = await readingLedger(trial.home, sizeOf);
        const obstacle = await kind.strike(trial, way);
        if (obstacle) {
          console.warn(`Skipped fault ${at} (${kind.name}): ${obstacle}.`);
          continue;
        }
        await expectInvariants(trial);
      } catch (error) {
        broken.push(`Fault ${at} of seed ${SEED} (${kind.name}: ${way}): ${messageOf(error)}`);
        // It may not have been repaired, and would fail the faults after it.
        lane = undefined;
      }
      struck.set(kind.name, (struck.get(kind.name) ?? 0) + 1);
      events += trial.sent.length;
    }
  }

  await Promise.all(Array.from({ length: LANES }, runLane));
  if (process.env.FAULT_COUNT) {
    console.table(Object.fromEntries(struck));
    const faults = [...struck.values()].reduce((sum, count) => sum + count, 0);
    console.log(`${faults} faults, ${events} events sent through them, ${broken.length} that broke a promise.`);
  }
  expect(broken.join('\n\n')).toBe('');
});
