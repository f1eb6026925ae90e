import type { Command } from 'commander';
import { plain } from '../../event/words.ts';
import { LOCAL_LOG } from '../../ledger/migrations.ts';
import { findSessions, type ShownSession } from '../../ledger/query-sessions.ts';
import { queriesOn } from '../../ledger/tables.ts';
import { readingLedger } from '../../ledger/with-ledger.ts';
import { homeOf, jsonOption, parseCount, parseTime } from '../options.ts';
import { duration, jsonLine, localTime, print, printAll, shortPath, shortSession, styled, table } from '../output.ts';

const SHOWN_BY_DEFAULT = 30;
const HEAD = ['SESSION', 'STARTED', 'LENGTH', 'HOST', 'PROMPTS', 'CALLS', 'STOPS', 'GAPS', 'FOLDER'];

interface SessionsOptions {
  since?: number;
  until?: number;
  limit?: number;
  json?: boolean;
}

const rowOf = ({ session, started, updated, host, prompts, calls, stops, gaps, folder }: ShownSession): string[] => [
  shortSession(session),
  localTime(started),
  duration(Math.max(0, Date.parse(updated) - Date.parse(started))),
  plain(host),
  String(prompts),
  String(calls),
  stops ? styled('yellow', String(stops)) : '0',
  gaps ? styled('red', String(gaps)) : '0',
  shortPath(folder ?? ''),
];

export function define(command: Command): void {
  command
    .description('list sessions, the most recently active first')
    .option('--since <time>', 'an age such as 2h or 7d, or a date', parseTime)
    .option('--until <time>', 'likewise', parseTime)
    .option('-n, --limit <count>', `how many (default: ${SHOWN_BY_DEFAULT}, or all with --json)`, parseCount)
    .addOption(jsonOption())
    .action(async ({ since, until, json, limit = json ? undefined : SHOWN_BY_DEFAULT }: SessionsOptions) => {
      const filter = { logs: [LOCAL_LOG], since, until };
      const sessions = await readingLedger(homeOf(command), (db) => findSessions(queriesOn(db), filter, limit));
      if (json) await printAll(sessions.map(jsonLine));
      else if (sessions.length > 0) await printAll(table(HEAD, sessions.map(rowOf)));
      else print('No sessions. Once `gatelog init` has connected an agent, they show here.');
    });
}
