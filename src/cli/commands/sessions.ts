import type { Command } from 'commander';
import { plain } from '../../event/words.ts';
import { LOCAL_LOG } from '../../ledger/migrations.ts';
import { findSessions, type ShownSession } from '../../ledger/query-sessions.ts';
import { queriesOn } from '../../ledger/tables.ts';
import { readingLedger } from '../../ledger/with-ledger.ts';
import { homeOf, jsonOption, parseCount, sinceOption, untilOption } from '../options.ts';
import { duration, jsonLine, localTime, print, printAll, shortPath, shortSession, styled, table } from '../output.ts';

const SHOWN_BY_DEFAULT = 30;
const HEAD = 'SESSION STARTED LENGTH PERSON HOST MODEL PROMPTS CALLS CHANGES STOPS GAPS OUTCOME FOLDER'.split(' ');

interface SessionsOptions {
  since?: number;
  until?: number;
  limit?: number;
  json?: boolean;
}

const rowOf = (session: ShownSession): string[] => [
  shortSession(session.session),
  localTime(session.started),
  duration(Math.max(0, Date.parse(session.updated) - Date.parse(session.started))),
  ...[session.actor, session.host, session.model ?? ''].map(plain),
  ...[session.prompts, session.calls, session.changes].map(String),
  session.stops ? styled('yellow', String(session.stops)) : '0',
  session.gaps ? styled('red', String(session.gaps)) : '0',
  plain(session.outcome ?? ''),
  `${shortPath(session.folder ?? '')}${session.branch ? plain(` (${session.branch})`) : ''}`,
];

export function define(command: Command): void {
  command
    .description('list sessions, the most recently active first')
    .addOption(sinceOption())
    .addOption(untilOption())
    .option('-n, --limit <count>', `how many (default: ${SHOWN_BY_DEFAULT}, or all with --json)`, parseCount)
    .addOption(jsonOption())
    .action(async ({ since, until, json, limit = json ? undefined : SHOWN_BY_DEFAULT }: SessionsOptions) => {
      const filter = { logs: [LOCAL_LOG], since, until };
      const sessions = await readingLedger(homeOf(command), (db) => findSessions(queriesOn(db), filter, limit));
      if (json) await printAll(sessions.map(jsonLine));
      else if (sessions.length > 0) await printAll(table(HEAD, sessions.map(rowOf)));
      else if (since !== undefined || until !== undefined) print('No session was active then.');
      else print('No sessions. Once `gatelog init` has connected an agent, they show here.');
    });
}
