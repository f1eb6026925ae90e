// Whether anything went unrecorded, or unanchored, without a hook being there to say so.
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { count } from '../event/words.ts';
import { lastSending } from '../evidence/anchors/anchor.ts';
import { configuredIn } from '../evidence/anchors/destination.ts';
import { recordingSince, type Unrecorded, unrecordedCalls } from '../evidence/import/unrecorded.ts';
import { readConnections } from '../hosts/connections.ts';
import type { Finding } from '../hosts/host.ts';
import { transcriptsIn } from '../hosts/transcripts.ts';
import { readIdentity } from '../ledger/identity.ts';
import { readingLedger } from '../ledger/with-ledger.ts';
import { policiesHere } from '../session/here.ts';
import type { Home } from '../system/home.ts';
import { checking } from './check-hosts.ts';

const NAMED_SESSIONS = 3;

function describe(calls: Unrecorded['missing']): string {
  const sessions = [...new Set(calls.map(({ session }) => session))];
  const named = sessions.slice(0, NAMED_SESSIONS).join(', ') + (sessions.length > NAMED_SESSIONS ? ', …' : '');
  return `Recent transcripts have ${count(calls.length, 'call')} with no record, in ${count(sessions.length, 'session')} (${named})`;
}

/** A connection for one project promises nothing for the others. */
function isConnectedAt(home: Home): (cwd: string) => boolean {
  const connections = readConnections(home);
  return (cwd) =>
    connections.some(({ scope, file }) => scope !== 'project' || `${cwd}/`.startsWith(`${dirname(dirname(file))}/`));
}

async function checkTranscripts(home: Home): Promise<Finding[]> {
  if (!existsSync(home.key)) return [];
  const transcripts = await transcriptsIn();
  const { calls, missing, since } = await readingLedger(home, (db) => ({
    ...unrecordedCalls(transcripts, db, readIdentity(home)),
    since: recordingSince(db) ?? Infinity,
  }));
  if (missing.length === 0) {
    return calls > 0
      ? [{ level: 'ok', what: `Recent transcripts have ${count(calls, 'call')}, each with its record.` }]
      : [];
  }
  const isConnected = isConnectedAt(home);
  const missed = missing.filter(({ time, cwd }) => time >= since && isConnected(cwd));
  if (missed.length === 0) {
    return [
      {
        level: 'note',
        what: `${describe(missing)}: Gatelog was not connected there yet.`,
        fix: 'Run `gatelog import`.',
      },
    ];
  }
  const fix =
    'Restart sessions from before `gatelog init`, and use neither --bare nor --safe-mode. `gatelog import` adds the calls.';
  return [{ level: 'fault', what: `${describe(missed)}: the hooks were off.`, fix }];
}

async function checkAnchors(home: Home): Promise<Finding[]> {
  return configuredIn((await policiesHere(home)).policy, process.cwd()).flatMap((to): Finding[] => {
    const problem = lastSending(home, to)?.problem;
    return problem
      ? [{ level: 'fault', what: `The last anchor was not sent. ${problem}`, fix: 'Then run `gatelog anchor`.' }]
      : [];
  });
}

export async function checkEvidence(home: Home): Promise<Finding[]> {
  return [...(await checking(() => checkTranscripts(home))), ...(await checking(() => checkAnchors(home)))];
}
