import type { Command } from 'commander';
import { GatelogError } from '../../event/error.ts';
import { count, plain } from '../../event/words.ts';
import { graphOf } from '../../evidence/graph/graph-of.ts';
import { LOCAL_LOG } from '../../ledger/migrations.ts';
import { findRecord, recordPages, type ShownRecord } from '../../ledger/query-records.ts';
import { findSessions, resolveSession, type ShownSession } from '../../ledger/query-sessions.ts';
import { type Queries, queriesOn } from '../../ledger/tables.ts';
import { readingLedger } from '../../ledger/with-ledger.ts';
import { statIfThere } from '../../system/files.ts';
import { homeOf, jsonOption, parseCount } from '../options.ts';
import { localTime, print, printAll, printJson, shortPath, styled } from '../output.ts';
import { card } from '../record-card.ts';
import { recordLine } from '../record-line.ts';
import { EXIT } from '../report-error.ts';
import { showFile } from '../show-file.ts';

const CHANGES_BY_DEFAULT = 20;

interface ShowOptions {
  limit?: number;
  json?: boolean;
}

function heading(summary: ShownSession): string[] {
  const { session, actor, host, model, folder, branch, started, unknownChanges, outcome } = summary;
  const about = [actor, host, model, folder && shortPath(folder), branch, localTime(started)].filter(Boolean);
  const counts = [
    count(summary.prompts, 'prompt'),
    count(summary.calls, 'call'),
    count(summary.stops, 'stop'),
    count(summary.gaps, 'gap'),
    `${count(summary.changes, 'change')}${unknownChanges ? ` (and ${unknownChanges} of unknown author)` : ''}`,
    count(summary.commits, 'commit'),
  ];
  const title = plain(`Session ${session}${outcome ? `: ${outcome}` : ''}`);
  return [styled('bold', title), plain(about.join(' · ')), counts.join(', '), ''];
}

async function showSession(db: Queries, session: ShownSession, json?: boolean): Promise<void> {
  const records: ShownRecord[] = [];
  if (!json) print(...heading(session));
  for await (const page of recordPages(db, { log: LOCAL_LOG, session: session.session })) {
    if (json) records.push(...page);
    else await printAll(page.map((record) => recordLine(record, false)));
  }
  if (json) printJson({ ...session, events: records, graph: await graphOf(db, LOCAL_LOG, session.session) });
}

async function show(db: Queries, target: string | undefined, { json, limit }: ShowOptions): Promise<void> {
  const record = /^\d{1,15}$/.test(target ?? '') ? await findRecord(db, LOCAL_LOG, Number(target)) : undefined;
  if (record) return json ? printJson(record) : print(...card(record));
  if (target !== undefined && (await showFile(db, target, limit ?? CHANGES_BY_DEFAULT, json))) return;
  if (target !== undefined && statIfThere(target)?.isFile()) {
    process.exitCode = EXIT.no;
    return json ? undefined : print(`No recorded session changed ${plain(target)}.`);
  }
  const session = target === undefined ? undefined : ((await resolveSession(db, [LOCAL_LOG], target)) ?? target);
  const [found] = await findSessions(db, { logs: [LOCAL_LOG], session }, 1);
  if (found) return showSession(db, found, json);
  const message =
    target === undefined
      ? 'There is no session yet.'
      : `There is no record or session "${target}", and no change to such a file.`;
  throw new GatelogError('not-found', message, 'See what there is with `gatelog log` or `gatelog sessions`.');
}

export function define(command: Command): void {
  command
    .description('show a session, a record, or which sessions and prompts changed a file')
    .argument('[what]', "a session's id, a record's number or a file's path (default: the latest session)")
    .option('-n, --limit <count>', `how many of a file's changes (default: ${CHANGES_BY_DEFAULT})`, parseCount)
    .addOption(jsonOption())
    .action((target: string | undefined, options: ShowOptions) =>
      readingLedger(homeOf(command), (db) => show(queriesOn(db), target, options)),
    );
}
