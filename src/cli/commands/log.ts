import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Command, InvalidArgumentError } from 'commander';
import { RESPONSES } from '../../event/decision.ts';
import { plain } from '../../event/words.ts';
import { LOCAL_LOG } from '../../ledger/migrations.ts';
import { findRecords, type RecordFilter, recordPages } from '../../ledger/query-records.ts';
import { resolveSession } from '../../ledger/query-sessions.ts';
import { STOPPING_DECISIONS } from '../../ledger/session-summary.ts';
import { type Queries, queriesOn } from '../../ledger/tables.ts';
import { readingLedger } from '../../ledger/with-ledger.ts';
import type { Home } from '../../system/home.ts';
import { homeOf, jsonOption, parseCount, sessionOption, sinceOption, untilOption } from '../options.ts';
import { jsonLine, print, printAll, styled } from '../output.ts';
import { recordLine } from '../record-line.ts';

const SHOWN_BY_DEFAULT = 50;
const POLL_MS = 250;
const DECISIONS = ['pass', ...RESPONSES, 'approved', 'block'];

interface LogOptions extends Pick<RecordFilter, 'session' | 'type' | 'tool' | 'since' | 'until'> {
  decision?: string[];
  stopped?: boolean;
  limit?: number;
  all?: boolean;
  follow?: boolean;
  json?: boolean;
}

function parseDecisions(text: string): string[] {
  const words = text.toLowerCase().split(',');
  if (words.every((word) => DECISIONS.includes(word))) return words;
  throw new InvalidArgumentError(`Give one or more of ${DECISIONS.join(', ')}.`);
}

async function filterOf(db: Queries, options: LogOptions): Promise<RecordFilter> {
  const { session: given, type, tool, since, until, decision, stopped } = options;
  const session = given === undefined ? undefined : ((await resolveSession(db, [LOCAL_LOG], given)) ?? given);
  const decisions = decision ?? (stopped ? STOPPING_DECISIONS : undefined);
  return { log: LOCAL_LOG, session, type, tool, since, until, decisions };
}

/** Prints the matching records past `after`, and gives the number of the last. */
async function printRecords(db: Queries, options: LogOptions, after?: number): Promise<number | undefined> {
  let last = after;
  for await (const page of recordPages(db, { ...(await filterOf(db, options)), after })) {
    await printAll(page.map((record) => (options.json ? jsonLine(record) : recordLine(record))));
    last = page.at(-1)?.seq;
  }
  return last;
}

/** A mistyped name must not read as "nothing happened". */
async function whyNone(db: Queries, options: LogOptions): Promise<string> {
  const isEmpty = async (part: Partial<LogOptions>): Promise<boolean> =>
    (await findRecords(db, await filterOf(db, part), { limit: 1, order: 'desc' })).length === 0;
  if (await isEmpty({})) return 'No records yet. Once `gatelog init` has connected an agent, they show here.';
  for (const name of ['session', 'type', 'tool'] as const) {
    const given = options[name];
    if (given !== undefined && (await isEmpty({ [name]: given })))
      return plain(`No records match: none has the ${name} "${given}". Check its spelling and letter case.`);
  }
  return 'No records match.';
}

async function printLatest(db: Queries, options: LogOptions): Promise<number | undefined> {
  const { json, all, session, follow, since } = options;
  const limit = options.limit ?? (json || all || session || since ? undefined : SHOWN_BY_DEFAULT);
  const newest =
    limit === undefined ? [] : await findRecords(db, await filterOf(db, options), { limit: limit + 1, order: 'desc' });
  const after = limit === undefined ? undefined : newest[limit]?.seq;
  if (after !== undefined && options.limit === undefined)
    print(styled('dim', `The last ${limit} records. Add --all for the rest.`));
  const last = await printRecords(db, options, after);
  if (last === undefined && !json && !follow) print(await whyNone(db, options));
  return last;
}

async function log(home: Home, options: LogOptions): Promise<void> {
  let last = await readingLedger(home, (db) => printLatest(queriesOn(db), options));
  while (options.follow && existsSync(home.folder)) {
    await sleep(POLL_MS);
    last = await readingLedger(home, (db) => printRecords(queriesOn(db), options, last));
  }
}

export function define(command: Command): void {
  command
    .description('list records, oldest first')
    .addOption(sessionOption())
    .option('--type <type>', 'a type such as tool.requested, or a family such as review')
    .option('--tool <name>', 'only this tool')
    .option('--decision <words>', `any of ${DECISIONS.join(', ')}, with commas between`, parseDecisions)
    .option('--stopped', 'only what was asked about, held, walled or blocked')
    .addOption(sinceOption())
    .addOption(untilOption())
    .option('-n, --limit <count>', 'only the last ones', parseCount)
    .option('--all', `all that match, and not only the last ${SHOWN_BY_DEFAULT}`)
    .option('-f, --follow', 'go on printing as records arrive')
    .addOption(jsonOption())
    .action((options: LogOptions) => log(homeOf(command), options));
}
