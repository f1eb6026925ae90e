import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { GatelogError } from '../../event/error.ts';
import { count } from '../../event/words.ts';
import { countPrunable, type Pruning, prune } from '../../evidence/prune.ts';
import { requireLog } from '../../ledger/signed-log.ts';
import { queriesOn } from '../../ledger/tables.ts';
import { readingLedger, withLedger } from '../../ledger/with-ledger.ts';
import type { Home } from '../../system/home.ts';
import { goesAhead, requirePerson } from '../ask.ts';
import { homeOf, jsonOption, parseTime, sessionOption, yesOption } from '../options.ts';
import { print, printJson } from '../output.ts';
import { requireSession } from '../require-session.ts';
import { actorOf } from '../sealing.ts';

interface PruneOptions {
  before?: number;
  session?: string;
  records?: boolean;
  dryRun?: boolean;
  yes?: boolean;
  json?: boolean;
}

const described = ({ erase }: Pruning, records: number): string =>
  `${erase === 'details' ? 'the details and salts of ' : ''}${count(records, 'record')}`;

async function planOf(home: Home, { before, session: given, records }: PruneOptions): Promise<[Pruning, number]> {
  if (before === undefined && given === undefined) {
    throw new GatelogError('bad-input', 'Nothing says what to prune.', 'Give --before 90d, or --session ID.');
  }
  requireLog(home);
  return readingLedger(home, async (db) => {
    const session = given === undefined ? undefined : await requireSession(queriesOn(db), given);
    const pruning: Pruning = { erase: records ? 'records' : 'details', session, before };
    return [pruning, countPrunable(db, pruning)];
  });
}

async function run(home: Home, options: PruneOptions): Promise<void> {
  const { dryRun = false, yes, json } = options;
  const [pruning, matching] = await planOf(home, options);
  if (!dryRun && !yes && matching > 0) {
    if (!(await goesAhead(`Erase ${described(pruning, matching)}, for good?`))) return;
    await requirePerson(home);
  }
  // A team's server must have a record before its only other copy goes.
  if (!dryRun && pruning.erase === 'records' && existsSync(home.team))
    await (await import('../sync-now.ts')).syncNow(home);
  // Without an answer from the person, only what they were shown may go: nothing.
  const allowed = yes || matching > 0 ? pruning : { ...pruning, before: 0 };
  const records = dryRun
    ? matching
    : await withLedger(home, async (ledger) => prune(home, ledger, allowed, { actor: await actorOf(home, ledger) }));
  if (json) printJson({ erased: pruning.erase, records, dryRun });
  else if (records === 0) print('Nothing matches, so nothing was erased.');
  else if (dryRun) print(`This would erase ${described(pruning, records)}.`);
  else print(`Erased ${described(pruning, records)}. The log says so, and its proofs still hold.`);
}

export function define(command: Command): void {
  command
    .description('erase details, or whole records, by age or session')
    .option('--before <time>', 'what is older than an age such as 90d, or than a date', parseTime)
    .addOption(sessionOption())
    .option('--records', 'erase whole records, and not only their details and salts')
    .option('--dry-run', 'only count')
    .addOption(yesOption())
    .addOption(jsonOption())
    .action((options: PruneOptions) => run(homeOf(command), options));
}
