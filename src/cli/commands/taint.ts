import type { Command } from 'commander';
import { GatelogError } from '../../event/error.ts';
import { plain } from '../../event/words.ts';
import { describeSource } from '../../flow/source.ts';
import { clearAlarm, readTaint, type Taint } from '../../flow/taint.ts';
import { LOCAL_LOG } from '../../ledger/migrations.ts';
import { findSessions } from '../../ledger/query-sessions.ts';
import type { Sqlite } from '../../ledger/sqlite.ts';
import { queriesOn } from '../../ledger/tables.ts';
import { readingLedger, withLedger } from '../../ledger/with-ledger.ts';
import { storedState } from '../../session/stored-state.ts';
import type { Home } from '../../system/home.ts';
import { goesAhead, requirePerson, requireTerminal } from '../ask.ts';
import { homeOf, jsonOption, sessionOption } from '../options.ts';
import { columns, print, printJson, shortPath, styled } from '../output.ts';
import { requireSession } from '../require-session.ts';
import { actorOf } from '../sealing.ts';

const RECENT_SESSIONS = 50;

type Options = { session?: string; json?: boolean };
type Tainted = Taint & { session: string; folder?: string };

/** The session that was named, else the latest hostile one among the recent, else the latest. */
async function chosenSession(db: Sqlite, given?: string): Promise<Tainted> {
  const queries = queriesOn(db);
  const wanted = given === undefined ? undefined : await requireSession(queries, given);
  const sessions = await findSessions(queries, { logs: [LOCAL_LOG], session: wanted }, RECENT_SESSIONS);
  const all = sessions.map(({ session, folder }) => ({ session, folder, ...readTaint(storedState(db, session)) }));
  const chosen = all.find(({ hostile }) => hostile) ?? all[0];
  if (chosen) return chosen;
  throw new GatelogError(
    'not-found',
    'There is no session yet.',
    'Connect an agent with `gatelog init`, and start it.',
  );
}

function show({ session, folder, hostile, untrusted, credentials }: Tainted): void {
  const rows = [
    ['Injected instructions', hostile ? `from ${describeSource(hostile)}: ${hostile.rules.join(', ')}` : 'none'],
    ['Untrusted content', untrusted ? `first from ${describeSource(untrusted)}` : 'none'],
    ['Credentials', credentials ? `first from ${describeSource(credentials)}` : 'none'],
  ];
  print(styled('bold', plain(`Session ${session}${folder ? ` in ${shortPath(folder)}` : ''}`)), ...columns(rows));
}

async function clear(home: Home, chosen: Tainted): Promise<void> {
  const { session, hostile } = chosen;
  show(chosen);
  if (!hostile) return print('There is no alarm to clear.');
  if (!(await goesAhead('Was it a false alarm?'))) return;
  await requirePerson(home);
  await withLedger(home, async (ledger) => {
    const actor = await actorOf(home, ledger);
    ledger.db.transact(() => {
      const record = clearAlarm(storedState(ledger.db, session), hostile.seq);
      ledger.note(record, { session, actor });
    });
  });
  print('Cleared. The same text will not raise the alarm again in this session.');
}

export function define(command: Command): void {
  const chosen = (): Promise<Tainted> =>
    readingLedger(homeOf(command), (db) => chosenSession(db, command.opts<Options>().session));
  command
    .description('show what a session has been exposed to, and clear a false alarm')
    .addOption(sessionOption())
    .addOption(jsonOption())
    .action(async ({ json }: Options) => {
      const { hostile, ...rest } = await chosen();
      if (json) printJson({ ...rest, hostile: hostile && { ...hostile, passages: undefined } });
      else show({ ...rest, hostile });
    });
  command
    .command('clear')
    .description('say that the injected instructions were a false alarm (needs a terminal and the passphrase)')
    .action(async () => {
      requireTerminal();
      await clear(homeOf(command), await chosen());
    });
}
