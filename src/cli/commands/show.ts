import type { Command } from 'commander';
import { GatelogError } from '../../event/error.ts';
import { count, plain } from '../../event/words.ts';
import { LOCAL_LOG } from '../../ledger/migrations.ts';
import { findRecord, recordPages, type ShownRecord } from '../../ledger/query-records.ts';
import { findSessions, resolveSession, type ShownSession } from '../../ledger/query-sessions.ts';
import { type Queries, queriesOn } from '../../ledger/tables.ts';
import { readingLedger } from '../../ledger/with-ledger.ts';
import { homeOf, jsonOption } from '../options.ts';
import { localTime, print, printAll, printJson, shortPath, styled } from '../output.ts';
import { card } from '../record-card.ts';
import { recordLine } from '../record-line.ts';

function heading({ session, host, model, folder, started, prompts, calls, stops, gaps }: ShownSession): string[] {
  const counts = [count(prompts, 'prompt'), count(calls, 'call'), count(stops, 'stop'), count(gaps, 'gap')];
  const about = [host, model, folder && shortPath(folder), localTime(started)].filter(Boolean).join(' · ');
  return [styled('bold', plain(`Session ${session}`)), plain(about), counts.join(', '), ''];
}

async function showSession(db: Queries, session: ShownSession, json?: boolean): Promise<void> {
  const records: ShownRecord[] = [];
  if (!json) print(...heading(session));
  for await (const page of recordPages(db, { log: LOCAL_LOG, session: session.session })) {
    if (json) records.push(...page);
    else await printAll(page.map((record) => recordLine(record, false)));
  }
  if (json) printJson({ ...session, events: records });
}

async function show(db: Queries, target: string | undefined, json?: boolean): Promise<void> {
  const record = /^\d{1,15}$/.test(target ?? '') ? await findRecord(db, LOCAL_LOG, Number(target)) : undefined;
  if (record) return json ? printJson(record) : print(...card(record));
  const session = target === undefined ? undefined : ((await resolveSession(db, [LOCAL_LOG], target)) ?? target);
  const [found] = await findSessions(db, { logs: [LOCAL_LOG], session }, 1);
  if (found) return showSession(db, found, json);
  const message = target === undefined ? 'There is no session yet.' : `There is no record or session "${target}".`;
  throw new GatelogError('not-found', message, 'See what there is with `gatelog log` or `gatelog sessions`.');
}

export function define(command: Command): void {
  command
    .description('show a session or a record')
    .argument('[what]', "a session's id or a record's number (default: the latest session)")
    .addOption(jsonOption())
    .action((target: string | undefined, { json }: { json?: boolean }) =>
      readingLedger(homeOf(command), (db) => show(queriesOn(db), target, json)),
    );
}
